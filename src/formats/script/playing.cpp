#include "formats/script/playing.hpp"

namespace trowel::script {
namespace {

void play_line(Venue& venue, std::string_view line, std::size_t number, Liberty liberty, Playback& playback) {
    try {
        const json::Value answer = answer_line(venue, line, liberty);
        for (const json::Value& warning : answer.value("warnings", json::Value::array())) {
            playback.warnings.push_back(warning.get<std::string>());
        }
        if (!answer["ok"].get<bool>()) {
            const auto detail = answer["detail"].get<std::string>();
            playback.failures.push_back(
                {number, "refused as " + answer["refusal"].get<std::string>() + (detail.empty() ? "" : ": " + detail)});
        }
    } catch (const json::Unreadable& fault) {
        playback.failures.push_back({number, fault.what()});
    }
}

}  // namespace

Playback play(Venue& venue, std::string_view script, Liberty liberty, std::size_t most_failures) {
    Playback playback;
    std::size_t number = 0;
    while (!script.empty() && playback.failures.size() < most_failures) {
        const std::string_view line = script.substr(0, script.find('\n'));
        script.remove_prefix(std::min(line.size() + 1, script.size()));
        ++number;
        if (!json::trimmed(line).empty()) {
            play_line(venue, json::trimmed(line), number, liberty, playback);
        }
    }
    if (script.empty() && venue.restoration().is_open) {
        // If the last line has failed, this is why.
        std::erase_if(playback.failures, [&](const Mistake& failure) { return failure.line == number; });
        playback.failures.push_back({number, script_cut_off});
    }
    return playback;
}

}  // namespace trowel::script
