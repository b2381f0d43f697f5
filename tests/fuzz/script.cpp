#include "fuzzing.hpp"

#include <trowel/net/room.hpp>
#include <trowel/script/interpreter.hpp>

#include <nlohmann/json.hpp>

#include <sstream>

// Every line is answered with JSON, and every error names a cause. `to_line` asserts that each number is finite.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    Game game = test::yard();
    game.ground.heights = size % 2 == 0 ? std::optional(test::hillside()) : std::nullopt;
    Room room(World(), {.game = std::move(game)});
    Interpreter interpreter(room);
    std::istringstream lines(std::string(data, data + size));
    for (std::string line; std::getline(lines, line);) {
        const LineAnswer answer = interpreter.run(line);
        test::require(nlohmann::json::parse(answer.json).at("ok") == answer.ok());
        test::require(answer.error != "");
    }
    return 0;
}
