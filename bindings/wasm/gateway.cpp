#include "gateway.hpp"

#include "common/given.hpp"

#include <trowel/script/detail/bindings.hpp>

namespace trowel::wasm {

std::string Gateway::run(Interpreter& interpreter, std::string_view line, const Actor& actor) const {
    const LineAnswer answer =
        (hooks->running() != nullptr ? *hooks->running() : interpreter).run(line, {.actor = actor});
    return answer.refusal ? answer.json + '\n' + std::string(interpreter.game().line_for(answer.refusal->reason))
                          : answer.json;
}

std::string Gateway::set_scenery(double key, const val& solids) const {
    try {
        std::vector<Solid> set;
        std::ranges::transform(emscripten::vecFromJSArray<std::string>(solids), std::back_inserter(set),
                               solid_from_json);
        if (const auto flaw = bindings::find_flaw(set)) {
            return std::string(*flaw);
        }
        scenery->set(static_cast<std::uint64_t>(key), std::move(set));
        return {};
    } catch (const std::runtime_error& fault) {
        return fault.what();
    }
}

}  // namespace trowel::wasm
