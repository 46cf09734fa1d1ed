/** The entity filter. The page is complete without it. */
export const SCRIPT = `
const filter = document.querySelector("select");
const folded = document.querySelectorAll("details:not([open])");
const apply = () => {
  const chosen = filter.value;
  for (const part of document.querySelectorAll("[data-about]")) {
    part.hidden = chosen !== "" && !part.dataset.about.split(" ").includes(chosen);
  }
  for (const group of document.querySelectorAll("[data-group]")) {
    group.hidden = chosen !== "" && !group.querySelector("[data-about]:not([hidden])");
  }
  for (const details of folded) details.open = chosen !== "";
};
filter.hidden = false;
filter.addEventListener("change", apply);
`;
