// What the visitor has written, kept by the browser. The server stores none of it.

function read(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Each value has an entry of its own, so that two tabs overwrite only what they change.
export class Work {
  constructor(prefix, onFailure, onChangeElsewhere) {
    Object.assign(this, { prefix, onFailure, unsaved: new Map() });
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(prefix)) onChangeElsewhere(key.slice(prefix.length));
    });
  }

  get(name) {
    return this.unsaved.get(name) ?? read(this.prefix + name);
  }

  set(name, value) {
    this.unsaved.delete(name);
    if (write(this.prefix + name, value)) return;
    this.unsaved.set(name, value);
    this.onFailure();
  }
}

// A random id, by which the queue is fair. All tabs of a browser share it.
export const visitor = read("puzzlingo visitor") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
write("puzzlingo visitor", visitor);
