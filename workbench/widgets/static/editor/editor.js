import { editorView } from "./editor_view.js";

export default { render: ({ model, el }) => editorView(model, el) };
