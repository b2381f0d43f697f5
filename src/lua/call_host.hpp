#pragma once

#include "lua/loaded_script.hpp"
#include "script/fields.hpp"
#include "script/target.hpp"

#include <trowel/script/detail/bindings.hpp>

namespace trowel::lua {

/// Answers the queries of one call of a script, as a `LuaEngine::Host`.
class CallHost {
public:
    /// A check has only a context, a verb or a timer only consequences, and a script that is loading neither.
    CallHost(LoadedScript& script, const Context* context, Consequences* consequences)
        : script_(script), context_(context), consequences_(consequences) {}

    [[nodiscard]] std::string operator()(std::string_view request);

private:
    [[nodiscard]] std::string answer(std::string_view request);
    void put_field(std::string_view name, Encoder& answer);
    [[nodiscard]] std::string answer_operation(std::string_view request, Decoder& query);
    [[nodiscard]] script::Json perform(Decoder& query);

    LoadedScript& script_;
    const Context* context_;
    Consequences* consequences_;
    // Each is made when it is first needed.
    std::optional<HookEdit> edit_;
    std::unique_ptr<script::Target> target_;
};

/// All the fields of a hook's edit, as a table.
void put_edit(Encoder& encoder, const HookEdit& edit, const World& world);

}  // namespace trowel::lua
