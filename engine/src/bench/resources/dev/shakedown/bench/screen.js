// Opens a sweep's page, and notes the frame in which each new count of results is drawn.
const [sweep, trials] = arguments;
location.hash = `#/sweeps/${sweep}`;
window.shown = new Promise((resolve) => {
  const frames = [];
  new MutationObserver(() => {
    const count = Number(document.querySelector(".stat .value")?.textContent.replace(/\D/g, "") ?? 0);
    requestAnimationFrame(() => {
      frames.push([Date.now(), count]);
      if (count === trials) resolve(frames);
    });
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
});
