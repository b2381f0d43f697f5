#include "thread_state.hpp"

trowel::c::ThreadState& trowel::c::thread_state() {
    thread_local ThreadState state;
    return state;
}
