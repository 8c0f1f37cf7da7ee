/* global Player, Timeline, make, required, viewOf */

/**
 * A finding's example, as it stands at the step that went wrong.
 * @param {ReplaySet} replays
 * @param {HTMLElement} figure
 */
function drawPicture(replays, figure) {
  const { search, board, own } = replays.pairs[Number(figure.dataset.picture)];
  if (!own) {
    return;
  }

  const timeline = new Timeline(replays.boards[board], own);
  const view = viewOf(replays.boards[board], replays.searches[search].key.h !== 0);
  timeline.seek(own.wrongStep >= 0 ? 2 * own.wrongStep + 1 : Infinity);
  view.draw(timeline);

  const marks = [
    timeline.wrongNode >= 0 && `✕ is step ${own.wrongStep + 1}, the first wrong one.`,
    timeline.dueNode >= 0 && "! could have come next.",
    timeline.path.length > 0 && "The thick line is the path that came back.",
    ..."tells" in figure.dataset ? own.faults.map((fault) => `Note: ${fault}.`) : [],
  ];
  figure.append(make("div", { class: "stage", tabindex: "0" }, view.element),
    make("figcaption", { class: "quiet" }, marks.filter(Boolean).join(" ")));
}

/**
 * A leak, or a budget that was exceeded, leaves the visits right. The run is wrong all the same.
 * @param {ReplayPair} pair
 * @param {string} search
 * @returns {Replay | null}
 */
function withFinding({ own, finding }, search) {
  if (!own || finding === "" || own.faults.length > 0) {
    return own;
  }
  const article = document.getElementById(`${search}.${finding}`) ?? document.getElementById(finding);
  const headline = article?.querySelector("h2, h3")?.textContent ?? finding;
  return { ...own, faults: [`The visits do not show what goes wrong in this case. ${headline}.`] };
}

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
    const { search, board, about, reference, title } = replays.pairs[index];
    const own = withFinding(replays.pairs[index], replays.searches[search].name);
    player.title = `${replays.searches[search].name}: ${title}`;
    chooser.value = `${index}`;
    required("#about", HTMLElement).textContent = about;
    player.load(replays.searches[search], replays.boards[board], own, reference, replays.author ?? "Your code");
  }

  // The address names the replay, so that Back and a reload keep the list and the panes together.
  function followAddress() {
    const [, kind, number] = /^#(watch|replay)-(\d+)$/.exec(location.hash) ?? [];
    if (Number(number) < replays.pairs.length) {
      choose(Number(number));
      required("#replay", HTMLElement).scrollIntoView();
    }
    if (kind === "watch") {
      player.goToWrongStep();
      player.home.focus({ preventScroll: true });
    }
  }

  chooser.addEventListener("change", () => {
    choose(Number(chooser.value));
    history.replaceState(null, "", `#replay-${chooser.value}`);
  });
  addEventListener("hashchange", followAddress);
  for (const link of document.querySelectorAll("a[href^='#watch-']")) {
    link.addEventListener("click", () => link.getAttribute("href") === location.hash && followAddress());
  }

  const firstWrong = replays.pairs.findIndex(({ own }) => own?.faults.length);
  choose(firstWrong >= 0 ? firstWrong : replays.pairs.length - 1);
  for (const figure of document.querySelectorAll("figure")) {
    drawPicture(replays, figure);
  }

  // The pictures have moved whatever the address names.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  followAddress();
}

showReplays(JSON.parse(required("#replays", HTMLScriptElement).text));
