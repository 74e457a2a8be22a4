function light(event) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const source = event.target.closest("[data-chords]");
  if (!source || !source.dataset.chords) return;
  const chords = new Set(source.dataset.chords.split(" "));
  for (const part of source.closest(".reading").querySelectorAll("[data-chords]")) {
    if (part.dataset.chords.split(" ").some((chord) => chords.has(chord))) part.classList.add("lit");
  }
}

function choose(event) {
  const chosen = event.target.closest(".readings button");
  if (!chosen) return;
  const article = chosen.closest("article");
  for (const button of article.querySelectorAll(".readings button")) {
    button.setAttribute("aria-pressed", button === chosen);
  }
  for (const reading of article.querySelectorAll(".reading")) {
    reading.hidden = reading.dataset.rank !== chosen.value;
  }
}

document.addEventListener("pointerover", light);
document.addEventListener("click", choose);
