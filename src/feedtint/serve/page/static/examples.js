// Each is a name, a kind and a text. None is real news.

export const EXAMPLES = [
  ["Good news", "headline", "Village bakery wins prize for the world's longest baguette"],
  ["Tact", "headline", "Birthday party ends in tragedy as balcony collapses"],
  ["Brands", "headline", "Samsung camera wins top award as iPhone disappoints"],
  ["A post", "post", "finally friday, time for pizza with my best friends"],
  ["हिन्दी", "headline", "मानसून की पहली बारिश से किसानों के चेहरे खिले"],
  ["Hinglish", "headline", "Aakhri over mein chhakka, India ne final jeet liya"],
  ["中文", "headline", "大熊猫双胞胎首次与游客见面"],
];

export const SAMPLE = [
  ...EXAMPLES.map(([, , text]) => text),
  "Rescued puppies find new homes after a month at the shelter",
  "Underdogs lift the football cup after a penalty shoot-out",
  "Striker's late goal keeps United in the title race",
  "Shares slide as bank warns of a hard winter",
  "Telescope spots water on a distant planet",
  "Storm warning issued for the whole of the coast",
  "Folding phone from Samsung wins over its critics",
  "Xiaomi owners furious as update drains batteries",
  "Apple unveils a cheaper iPhone",
];
