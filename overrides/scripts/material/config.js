/** Return the settings that Material embeds in each page. */
export const readMaterialConfig = () =>
  JSON.parse(document.getElementById("__config")?.textContent ?? "{}");
