// Shows a script's error as one. It imports nothing, so that it also tells of modules that fail.

/** @param {unknown} error */
function showError(error) {
  const alarm = document.getElementById("alarm");
  const details = alarm?.querySelector("small");
  if (!alarm || !details) return;
  details.textContent = String(error ?? "");
  alarm.hidden = false;
}

addEventListener(
  "error",
  (event) => {
    if (event.target instanceof HTMLScriptElement) showError(event.target.src);
    else if (event.error) showError(event.error);
  },
  true,
);
addEventListener("unhandledrejection", (event) => showError(event.reason));
