// Carries the choice of light or dark from page to page. It runs before anything is drawn.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
addEventListener("click", (event) => {
  if (event.target.matches("[data-theme-toggle]")) localStorage.theme = document.documentElement.dataset.theme;
});
