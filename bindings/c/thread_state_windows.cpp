#include "thread_state.hpp"

#include <windows.h>

namespace {

/// MinGW may free a DLL's `thread_local` objects before it runs their destructors, so this is Windows' own storage.
struct FiberSlot {
    static void WINAPI destroy(void* state) { delete static_cast<trowel::c::ThreadState*>(state); }

    ~FiberSlot() { FlsFree(index); }

    DWORD index = FlsAlloc(destroy);
};

const FiberSlot slot;

}  // namespace

trowel::c::ThreadState& trowel::c::thread_state() {
    auto* state = static_cast<ThreadState*>(FlsGetValue(slot.index));
    if (state == nullptr) {
        state = new ThreadState;
        FlsSetValue(slot.index, state);
    }
    return *state;
}
