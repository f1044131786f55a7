// Light or dark: as the system is, until the reader chooses.

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function setTheme(theme = recall("theme") ?? (prefersDark.matches ? "dark" : "light")) {
  document.documentElement.dataset.theme = theme;
  drawing?.style(graphStyle());
}

function switchTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", theme);
  setTheme(theme);
}
