for (const form of document.forms) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { path, body } = form.elements;
    const output = form.querySelector("pre");
    try {
      const answer = await fetch(location.origin + path.value, {
        method: form.dataset.method,
        body: body?.value,
      });
      const isJson = answer.headers.get("Content-Type")?.includes("json");
      const text = isJson ? JSON.stringify(await answer.json(), null, 2) : await answer.text();
      output.textContent = `${answer.status} ${answer.statusText}\n\n${text}`;
    } catch (error) {
      output.textContent = error.message;
    }
  });
}
