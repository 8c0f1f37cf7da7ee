/* global Player, required, make */

/** @param {ReplaySet} replays */
function showReplays(replays) {
  const chooser = required("#pair", HTMLSelectElement);
  const player = new Player(required("#player", HTMLElement));
  const groups = replays.searches.map(({ name }) => chooser.appendChild(make("optgroup", { label: name })));
  replays.pairs.forEach(({ search, title, own }, index) => {
    const label = `${own?.faults.length ? "✕ " : ""}${replays.searches[search].name}: ${title}`;
    groups[search].append(make("option", { value: `${index}` }, label));
  });

  /** @param {number} index */
  function choose(index) {
    const { search, board, about, own, reference } = replays.pairs[index];
    chooser.value = `${index}`;
    required("#about", HTMLElement).textContent = about;
    player.load(replays.searches[search], replays.boards[board], [["Your code", own], ["The reference", reference]]);
  }

  chooser.addEventListener("change", () => choose(Number(chooser.value)));
  for (const link of document.querySelectorAll("[data-pair]")) {
    link.addEventListener("click", () => {
      choose(Number(link.getAttribute("data-pair")));
      player.goToWrongStep();
    });
  }
  const firstWrong = replays.pairs.findIndex(({ own }) => own?.faults.length);
  choose(firstWrong >= 0 ? firstWrong : replays.pairs.length - 1);
}

showReplays(JSON.parse(required("#replays", HTMLScriptElement).text));
