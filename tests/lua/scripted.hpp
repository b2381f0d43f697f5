#pragma once

#include <trowel/formats/game_file.hpp>
#include <trowel/lua/lua_hooks.hpp>
#include <trowel/net/room.hpp>
#include <trowel/script/interpreter.hpp>

namespace trowel::test {

/// A small game with this script. Its verb `go` takes no piece.
inline Game scripted_game(std::string source) {
    Game game = read_game_file(R"(
        rules = { script = "rules.lua", refund = 1 }
        start = { gold = 100 }
        teams.red = {}
        traits.hoard = { seen_by = "builders", copied = true }
        verbs.go = {}
        pieces.wall = { slot = "wall", cost = { gold = 2 } }
        pieces.crate = { traits = { hoard = 0 } }
    )")
                    .game;
    game.script.source = std::make_shared<const std::string>(std::move(source));
    return game;
}

/// A room in which ann has joined.
struct ScriptedRoom {
    explicit ScriptedRoom(const std::string& source)
        : room(World(),
               {.game = scripted_game(source),
                .hooks = make_lua_hooks({.on_log = [this](const std::string& line) { log += line + '\n'; }})}) {
        std::ignore = interpreter.run(R"({"op":"join","player":"ann"})");
    }

    std::string log;
    Room room;
    Interpreter interpreter{room};
};

}  // namespace trowel::test
