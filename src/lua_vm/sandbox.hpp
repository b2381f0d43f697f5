#pragma once

#include "lua_vm/lua_api.hpp"
#include "lua_vm/protocol.hpp"

#include <trowel/lua_vm/detail/engine.hpp>

#include <optional>

namespace trowel::lua {

inline constexpr std::int64_t instructions_per_call = 5'000'000;
/// For a call with all those that it sets off, such as the checks of a large paste.
inline constexpr std::int64_t instructions_with_inner_calls = 10 * instructions_per_call;
inline constexpr std::size_t bytes_per_call = std::size_t{16} << 20U;
inline constexpr std::size_t longest_text = std::size_t{64} << 10U;

/// How a call has ended.
struct Ending {
    Status status = Status::passed;
    std::string first{};
    std::string second{};
};

/// One call of a script's function by the host.
struct CallFrame {
    const LuaEngine::Host& host;
    Request request;
    CallFrame* outer = nullptr;
    std::int64_t instructions = 0;
    std::int64_t inner_instructions = 0;
    /// Set once the call is past a budget, or one of its edits is refused. From then on `pcall` catches nothing.
    std::optional<Ending> ending{};
};

/// A Lua state that keeps its calls within their budgets.
class Sandbox {
public:
    Sandbox();
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    [[nodiscard]] static Sandbox& of(lua_State* state) { return **static_cast<Sandbox**>(lua_getextraspace(state)); }

    [[nodiscard]] lua_State* state() const { return state_; }
    [[nodiscard]] CallFrame& frame() const { return *frame_; }

    /// Runs `body` in protected mode, as that frame. An error in it becomes the frame's ending.
    void call(CallFrame& frame, const std::function<void()>& body);

    /// Calls from now on may use `bytes_per_call` more than the state has now.
    void keep_present_memory();

    /// Counts instructions against the running call.
    void spend(std::int64_t instructions);

    /// Ends the running call, whatever it does to catch the error.
    [[noreturn]] void end_call(Ending ending);
    /// Likewise, as a failure at the script's present line.
    [[noreturn]] void fail(std::string_view cause);

    /// Asks the host, and pushes its answer. Raises an error if the host gives one.
    void ask(const Encoder& query);

    /// The script's file and present line, as "rules.lua:12: ".
    [[nodiscard]] std::string location() const;

    std::string path;

private:
    static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
    static void on_count(lua_State* state, lua_Debug* event);
    static int describe_error(lua_State* state);
    static int run_body(lua_State* state);

    [[nodiscard]] bool admit_growth(std::size_t bytes, std::optional<std::size_t> text_length);
    void check_memory();

    std::size_t used_bytes_ = 0;
    std::size_t most_bytes_ = bytes_per_call;
    bool has_long_text_ = false;
    bool is_interrupted_ = false;
    CallFrame* frame_ = nullptr;
    lua_State* state_ = nullptr;
};

}  // namespace trowel::lua
