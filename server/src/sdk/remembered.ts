/** Derives something from a part of a snapshot when a door first needs it, and keeps it for as long as that part lives. */
export function remembered<Key extends object, Result>(derive: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) results.set(key, (result = derive(key)));
    return result;
  };
}
