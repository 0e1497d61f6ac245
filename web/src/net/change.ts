import type { Change, Room } from "../generated/api";

type Tree = Record<string, unknown>;

/** The room after a change. Whatever did not change keeps its identity. */
export function withChange(room: Room, change: Change): Room {
  let tree = room as unknown as Tree;
  for (const [path, value] of Object.entries(change.set ?? {})) {
    tree = update(tree, path.split("."), () => value);
  }
  for (const [path, items] of Object.entries(change.add ?? {})) {
    tree = update(tree, path.split("."), (list) => (list as unknown[]).concat(items));
  }
  return tree as unknown as Room;
}

function update(tree: Tree, path: string[], next: (old: unknown) => unknown): Tree {
  const [key = "", ...rest] = path;
  const value = rest.length > 0 ? update(tree[key] as Tree, rest, next) : next(tree[key]);
  return { ...tree, [key]: value };
}
