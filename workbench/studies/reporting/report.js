const { figures, recipes } = JSON.parse(document.getElementById("data").textContent);
const recipe = document.getElementById("recipe");
const frames = figures.map(() => document.getElementById("figures").appendChild(document.createElement("div")));

figures.forEach(async ({ data, layout }, at) => {
  await Plotly.newPlot(frames[at], data, { ...layout, dragmode: false }, { displayModeBar: false, responsive: true });
  frames[at].on("plotly_click", ({ points: [point] }) => {
    const key = [point.pointNumber].flat().reduce((keys, place) => keys?.[place], point.data.meta?.replays);
    recipe.hidden = !key;
    recipe.textContent = `To replay it in a notebook: ${recipes[key]}`;
  });
});
