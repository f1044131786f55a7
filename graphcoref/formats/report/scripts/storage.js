// What outlasts a reload. A sandboxed frame, or the browser's settings, may refuse to keep it.

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`graphcoref ${key}`));
  } catch {
    return null;
  }
}

/** Says whether the value was kept. */
function remember(key, value) {
  try {
    localStorage.setItem(`graphcoref ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
