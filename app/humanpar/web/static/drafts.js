// Unsent answers, by place. Where storage is refused or full, only a refresh loses anything.

const study = location.pathname.slice(0, location.pathname.lastIndexOf("/"));
const PREFIX = `humanpar:${study}:`;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function allDrafts() {
  const read = (storage) =>
    Object.keys(storage).filter((key) => key.startsWith(PREFIX)).map((key) => JSON.parse(storage[key]));
  return withStorage(read) ?? [];
}

export const keepDraft = (draft) => withStorage((s) => s.setItem(PREFIX + draft.id, JSON.stringify(draft)));
export const dropDraft = (draft) => withStorage((s) => s.removeItem(PREFIX + draft.id));
