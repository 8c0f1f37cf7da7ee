/* global Player, required, make */

/** @param {Reel} reel */
function showReel(reel) {
  const chooser = required("#showing", HTMLSelectElement);
  const player = new Player(required("#player", HTMLElement));
  /** @type {Map<Search, HTMLElement>} */
  const groups = new Map();
  reel.showings.forEach(({ search, title, own }, index) => {
    const group = groups.get(search) ?? chooser.appendChild(make("optgroup", { label: search }));
    groups.set(search, group);
    group.append(make("option", { value: `${index}` }, `${own?.faults.length ? "✕ " : ""}${search}: ${title}`));
  });

  /** @param {number} index */
  function choose(index) {
    const { search, board, about, own, reference } = reel.showings[index];
    chooser.value = `${index}`;
    required("#about", HTMLElement).textContent = about;
    player.load(search, reel.boards[board], [["Your code", own], ["The reference", reference]]);
  }

  chooser.addEventListener("change", () => choose(Number(chooser.value)));
  for (const link of document.querySelectorAll("[data-showing]")) {
    link.addEventListener("click", () => {
      choose(Number(link.getAttribute("data-showing")));
      player.goToWrongStep();
    });
  }
  const firstWrong = reel.showings.findIndex(({ own }) => own?.faults.length);
  choose(firstWrong >= 0 ? firstWrong : reel.showings.length - 1);
}

showReel(JSON.parse(required("#reel", HTMLScriptElement).text));
