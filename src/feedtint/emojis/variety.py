"""Seeded choice among emoji that say the same thing."""

import random

_CLUSTERS = """
🎉 🎊 🥳 🙌|😊 🥰 🤗|😄 😆 😂|😮 😲 😯|😟 😰 😧|😠 😡|😢 😔
💰 💵 🪙|📈 💹|📱 📲|💻 🖥️|🎮 🕹️|🎬 🎥 🍿 🎞️|🎵 🎶 🎼|📚 📖|🎨 🖼️ 🖌️|📷 📸|🗣️ 💬|🔍 🔎
🏠 🏡 🏘️|🏢 💼|🛒 🛍️|🚗 🚙 🚘|✈️ 🛫|🚆 🚄 🚉|🚢 🛳️|🌍 🌎 🌏|🌳 🌲|🌱 🌿|🔬 🧪|🔭 🌌
🐕 🐶|🐈 🐱|🐎 🐴|🐄 🐮|🐅 🐯|🐇 🐰|🐋 🐳|🍽️ 🍴|🍺 🍻|⭐ 🌟|✉️ 📧|🔒 🔐|🏆 🥇|🩺 🧑‍⚕️|🌧️ ☔
"""
CLUSTERS = {
    emoji: cluster.split()
    for cluster in _CLUSTERS.replace("\n", "|").split("|")
    for emoji in cluster.split()
}


def alternatives(emoji: str, text: str, seed: int) -> list[str]:
    """Return the emoji's cluster in an order that depends on the text and the seed alone."""
    cluster = CLUSTERS.get(emoji, [emoji])
    rng = random.Random(f"{seed} {emoji} {text}".encode(errors="replace"))
    return rng.sample(cluster, len(cluster))
