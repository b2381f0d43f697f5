#include "lua_vm/sandbox.hpp"

#include "lua_vm/values.hpp"

#include <cstdlib>
#include <utility>

namespace trowel::lua {
namespace {

constexpr int instructions_between_counts = 500;
constexpr std::int64_t bytes_worth_an_instruction = 16;
/// A full collection of a state that is at its limit.
constexpr std::int64_t instructions_of_collection = 250'000;
/// An allocation that passes the limit succeeds, so that the error can name its line. One past this many times the
/// limit does not.
constexpr std::size_t hard_limit_factor = 4;

constexpr const char* out_of_memory = "the script used more than 16 MiB of memory";

/// For the functions that Lua's source calls where it has no state to give.
thread_local Sandbox* running_sandbox = nullptr;

}  // namespace

void spend_library_step() {
    running_sandbox->spend(1);
}

void note_instruction_work(std::size_t instructions) {
    if (running_sandbox != nullptr) {
        running_sandbox->frame().instructions += static_cast<std::int64_t>(instructions);
    }
}

Sandbox::Sandbox() : state_(lua_newstate(allocate, this)) {
    if (state_ == nullptr) {
        throw std::bad_alloc();
    }
    *static_cast<Sandbox**>(lua_getextraspace(state_)) = this;
}

Sandbox::~Sandbox() {
    lua_close(state_);
}

void Sandbox::call(CallFrame& frame, const std::function<void()>& body) {
    frame.outer = std::exchange(frame_, &frame);
    Sandbox* const outer_sandbox = std::exchange(running_sandbox, this);
    has_long_text_ = false;
    is_interrupted_ = false;
    lua_sethook(state_, on_count, LUA_MASKCOUNT, instructions_between_counts);

    const int top = lua_gettop(state_);
    lua_pushcfunction(state_, describe_error);
    lua_pushcfunction(state_, run_body);
    lua_pushlightuserdata(state_, const_cast<std::function<void()>*>(&body));
    const int status = lua_pcall(state_, 1, 0, top + 1);
    if (status != LUA_OK && !frame.ending) {
        const bool is_described = status == LUA_ERRRUN && lua_type(state_, -1) == LUA_TSTRING;
        const char* cause = status == LUA_ERRMEM ? out_of_memory : "the script's calls nest too deeply";
        frame.ending = {Status::failed, is_described ? std::string(text_at(state_, -1)) : path + ": " + cause};
    }
    lua_settop(state_, top);

    running_sandbox = outer_sandbox;
    frame_ = frame.outer;
    if (frame_ != nullptr) {
        frame_->inner_instructions += frame.instructions + frame.inner_instructions;
    } else if (used_bytes_ > most_bytes_) {
        lua_gc(state_, LUA_GCCOLLECT);
    }
}

int Sandbox::run_body(lua_State* state) {
    const auto& body = *static_cast<const std::function<void()>*>(lua_touserdata(state, 1));
    lua_settop(state, 0);
    try {
        body();
    } catch (const std::exception& error) {
        of(state).fail(error.what());
    }
    return 0;
}

/// Gives a place to an error that has none, such as `error({})`.
int Sandbox::describe_error(lua_State* state) {
    const Sandbox& sandbox = of(state);
    const bool is_text = lua_type(state, 1) == LUA_TSTRING;
    if (!sandbox.frame_->ending && !(is_text && text_at(state, 1).starts_with(sandbox.path + ":"))) {
        const std::string cause =
            is_text ? std::string(text_at(state, 1)) : std::string("an error that is a ") + luaL_typename(state, 1);
        push_text(state, sandbox.location() + cause);
    }
    return 1;
}

void Sandbox::keep_present_memory() {
    lua_gc(state_, LUA_GCCOLLECT);
    most_bytes_ = used_bytes_ + bytes_per_call;
}

void Sandbox::spend(std::int64_t instructions) {
    frame_->instructions += instructions;
    if (frame_->instructions > instructions_per_call) {
        fail("the script ran for more than 5 million instructions");
    }
    if (frame_->instructions + frame_->inner_instructions > instructions_with_inner_calls) {
        fail("the script and the hooks that it set off ran for more than 50 million instructions");
    }
}

void Sandbox::end_call(Ending ending) {
    if (!frame_->ending) {
        frame_->ending = std::move(ending);
    }
    lua_pushnil(state_);
    lua_error(state_);
    std::abort();
}

void Sandbox::fail(std::string_view cause) {
    end_call({Status::failed, location() + std::string(cause)});
}

void Sandbox::ask(const Encoder& query) {
    constexpr std::int64_t instructions_of_query = 100;
    constexpr std::size_t answer_bytes_worth_an_instruction = 2;
    // A `__close` runs even while the call is ending.
    if (frame_->ending) {
        end_call({});
    }
    // The host may call the script again, from this very stack.
    luaL_checkstack(state_, LUA_MINSTACK, nullptr);
    const std::string answer = frame_->host(query.bytes);
    spend(instructions_of_query +
          static_cast<std::int64_t>((query.bytes.size() + answer.size()) / answer_bytes_worth_an_instruction));
    Decoder decoder(answer);
    if (!decoder.take<bool>()) {
        push_text(state_, location() + std::string(decoder.take_text()));
        lua_error(state_);
    }
    push_value(state_, decoder);
}

std::string Sandbox::location() const {
    lua_Debug place;
    for (int level = 0; lua_getstack(state_, level, &place) != 0; ++level) {
        if (lua_getinfo(state_, "l", &place) != 0 && place.currentline > 0) {
            return path + ":" + std::to_string(place.currentline) + ": ";
        }
    }
    return path + ": ";
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    // For a new block, Lua gives its type in place of its old size.
    const std::size_t before = block != nullptr ? old_size : 0;
    const bool is_text = block == nullptr && old_size == LUA_TSTRING;
    if (size > before &&
        !self.admit_growth(size - before, is_text ? std::optional(size - text_overhead) : std::nullopt)) {
        return nullptr;
    }
    void* moved = nullptr;
    if (size == 0) {
        std::free(block);
    } else {
        moved = std::realloc(block, size);
    }
    if (size == 0 || moved != nullptr) {
        self.used_bytes_ += size - before;
    }
    return moved;
}

/// No error can be raised from an allocator, so it has the count hook called before the next instruction.
bool Sandbox::admit_growth(std::size_t bytes, std::optional<std::size_t> text_length) {
    if (frame_ == nullptr) {
        return true;
    }
    if (bytes > hard_limit_factor * bytes_per_call ||
        used_bytes_ + bytes > most_bytes_ + hard_limit_factor * bytes_per_call) {
        return false;
    }
    frame_->instructions += static_cast<std::int64_t>(text_length.value_or(0)) / bytes_worth_an_instruction;
    has_long_text_ = has_long_text_ || text_length > longest_text;
    if ((has_long_text_ || used_bytes_ + bytes > most_bytes_) && !std::exchange(is_interrupted_, true)) {
        lua_sethook(state_, on_count, LUA_MASKCOUNT, 1);
    }
    return true;
}

void Sandbox::on_count(lua_State* state, lua_Debug* /*event*/) {
    Sandbox& sandbox = of(state);
    if (sandbox.frame_->ending) {
        sandbox.end_call({});
    }
    if (sandbox.is_interrupted_) {
        sandbox.check_memory();
    } else {
        sandbox.spend(instructions_between_counts);
    }
}

void Sandbox::check_memory() {
    if (has_long_text_) {
        fail("the script made a text of more than 64 KiB");
    }
    lua_gc(state_, LUA_GCCOLLECT);
    if (used_bytes_ > most_bytes_) {
        fail(out_of_memory);
    }
    is_interrupted_ = false;
    lua_sethook(state_, on_count, LUA_MASKCOUNT, instructions_between_counts);
    spend(instructions_of_collection);
}

}  // namespace trowel::lua
