#include "gateway.hpp"

#include "common/given.hpp"
#include "formats/json/parts.hpp"

namespace trowel::wasm {
namespace {

std::vector<Solid> solids_written(const std::vector<std::string>& lines) {
    std::vector<Solid> solids;
    for (const std::string& line : lines) {
        json::Fields fields(line);
        solids.push_back(json::read_part(fields).solid);
        fields.finish();
    }
    return solids;
}

}  // namespace

std::string Gateway::run(script::Venue& venue, std::string_view line, const script::Asker& asker) const {
    json::Value reply = bindings::answer_any_line(hooks->venue() != nullptr ? *hooks->venue() : venue, line, asker);
    if (const std::optional<Reason> reason = reason_named(reply.value("refusal", ""))) {
        reply["line"] = venue.game().line_for(*reason);
    }
    return json::to_line(reply);
}

std::string Gateway::set_scenery(double key, const val& solids) const {
    try {
        std::vector<Solid> set = solids_written(emscripten::vecFromJSArray<std::string>(solids));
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
