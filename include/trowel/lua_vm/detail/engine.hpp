#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace trowel {

/// One Lua state. It takes and gives only bytes, so that a page can keep it in a WebAssembly module of its own, and
/// fetch that only for a game that has a script. src/lua_vm/protocol.hpp has the messages.
class LuaEngine {
public:
    /// Answers the running script's requests. It must not throw, and may call `run` again.
    using Host = std::function<std::string(std::string_view request)>;

    virtual ~LuaEngine() = default;

    [[nodiscard]] virtual std::string run(std::string_view request, const Host& host) = 0;
};

[[nodiscard]] std::unique_ptr<LuaEngine> make_lua_engine();

}  // namespace trowel
