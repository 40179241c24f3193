// Plays each edition's trial game in one Pyodide.
async ([files, lock, editions, seed, moves]) => {
  const bytes = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
  const [{ loadPyodide }, python] = await Promise.all(["pyodide.js", "python.js"].map((name) => import(`/${files[name]}`)));
  const pyodide = await loadPyodide({ indexURL: "/", createPyodideModule: python.default, lockFileContents: lock, stdLibURL: files["library.zip"] });
  pyodide.unpackArchive(await bytes(files["code.zip"]), "zip", { extractDir: "/code" });
  const play = pyodide.runPython(`import json, pathlib, sys; sys.path.insert(0, "/code")
from workbench.playtest import editions, trial
lambda name: json.dumps(trial.trial_game(editions.read(pathlib.Path("/", name))[0], ${seed}, ${moves}))`);
  const games = {};
  for (const name of editions) {
    for (const part of ["edition", "looks"]) pyodide.unpackArchive(await bytes(`${name}-${part}.zip`), "zip", { extractDir: `/${name}` });
    games[name] = JSON.parse(play(name));
  }
  return games;
}
