#include "fuzzing.hpp"
#include "local_room.hpp"

#include <sstream>

// Every line is answered or is unreadable, and no answer holds a number that is not finite.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    const std::string script(data, data + size);
    // An import would open whatever path the fuzzer made up.
    if (script.find("path") != std::string::npos || script.find("\\u00") != std::string::npos) {
        return -1;
    }
    Game game = test::yard();
    game.ground.heights = size % 2 == 0 ? std::optional(test::hillside()) : std::nullopt;
    const app::Life life(game, app::Life::Audience::script);
    app::LocalRoom room(World(), {.game = std::move(game)}, life);
    std::istringstream lines(script);
    for (std::string line; std::getline(lines, line);) {
        try {
            const json::Value answer = script::answer_line(room, line, script::Liberty::edits);
            for (const json::Value& value : answer.flatten()) {
                test::require(!value.is_number() || std::isfinite(value.get<double>()));
            }
            test::require(!json::to_line(answer).empty());
        } catch (const json::Unreadable& fault) {
            test::require(*fault.what() != '\0');
        }
    }
    return 0;
}
