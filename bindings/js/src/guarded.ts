// Game code runs in the middle of a call into the module: in a hook, or in a getter of an argument.

/** Hooks that edit other rooms nest. Much deeper, a stack could run out halfway through an edit. */
const maxDepth = 32;

/** The stack that C++ keeps in the module's memory. */
export interface ModuleStack {
  stackSave(): number;
  stackRestore(top: number): void;
}

interface Deletable {
  delete(): void;
}

/** Of calls into the module, which all rooms and clients share. */
let depth = 0;

function callModule(stack: ModuleStack, call: () => unknown): unknown {
  if (depth === maxDepth) {
    throw new RangeError(`Hooks are nested more than ${maxDepth} deep`);
  }
  const top = stack.stackSave();
  ++depth;
  try {
    return call();
  } catch (error) {
    // C++ frames that an exception passes through do not give their stack back, so it would overflow in time.
    stack.stackRestore(top);
    throw error;
  } finally {
    --depth;
  }
}

/** Wraps a native object's methods so that they are safe to throw through. `delete` waits until none is running. */
export function guarded<Native extends Deletable>(stack: ModuleStack, native: Native): Native {
  let running = 0;
  let isDeleted = false;
  const deleteIfDue = (): void => {
    if (isDeleted && running === 0) {
      native.delete();
    }
  };
  const guard =
    (method: (...given: unknown[]) => unknown) =>
    (...given: unknown[]): unknown => {
      ++running;
      try {
        return callModule(stack, () => method.apply(native, given));
      } finally {
        --running;
        deleteIfDue();
      }
    };
  const methods = Object.entries<() => unknown>(Object.getPrototypeOf(native));
  return {
    ...Object.fromEntries(methods.map(([name, method]) => [name, guard(method)])),
    delete() {
      isDeleted = true;
      deleteIfDue();
    },
  } as Native;
}
