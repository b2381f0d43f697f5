#include "lua_vm/portable_math.hpp"
#include "scripted.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace trowel::test {
namespace {

constexpr const char* go = R"({"op":"act","as":"ann","verb":"go"})";
constexpr const char* a_wall = R"({"op":"place","as":"ann","piece":"wall","cell":[0,0,0]})";

bool has(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

/// The body is on line 3, after an edit that must be taken back.
std::string verb_with(const std::string& body, const std::string& before = "") {
    return before + " function verbs.go(call)\n game.add_trait({ name = 'runs', value = 1 })\n" + body + "\nend";
}

/// What the body returns, as text.
std::string value_of(const std::string& body, const std::string& before = "") {
    ScriptedRoom game(verb_with("print((function() " + body + " end)())", before));
    EXPECT_TRUE(game.interpreter.run(go).ok()) << game.log;
    return game.log.substr(std::string_view("rules.lua:3: ").size(), game.log.size() - 14);
}

void expect_failure(const std::string& body, const char* cause, const std::string& before = "") {
    SCOPED_TRACE(body);
    ScriptedRoom game(verb_with(body, before));
    const Writes start = game.room.world().contents();
    for (int time = 0; time < 3; ++time) {
        EXPECT_EQ(game.interpreter.run(go).refusal.value_or(Refusal(Reason::blocked)).reason, Reason::invalid);
    }
    EXPECT_TRUE(game.log.starts_with("rules.lua:") && has(game.log, cause)) << game.log;
    EXPECT_TRUE(game.room.world().contents() == start);
    EXPECT_TRUE(game.interpreter.run(a_wall).ok());
}

TEST(Lua, AnErrorRefusesOneCommandAndLogsItsLine) {
    expect_failure("local x = nil + 1", "rules.lua:3: attempt to perform arithmetic");
    expect_failure("error({})", "rules.lua:3: an error that is a table");
    expect_failure("error('plain', 0)", "rules.lua:3: plain");
    expect_failure("game.place({ peice = 'wall' })", "rules.lua:3: place: the field \"piece\" is missing");
    expect_failure("game.place(3)", "a table of fields");
    expect_failure("local t = {} t.cell = t game.place(t)", "holds itself");
    expect_failure("game.demolish({ ids = { 1, x = 2 } })", "a list with no gaps");
    expect_failure("game.demolish({ id = print })", "cannot be given a function");
    expect_failure("return refuse('nope')", "no reason");
    expect_failure("return 'blocked'", "rules.lua:1: a rule must return");
}

TEST(Lua, NothingRunsWithoutEnd) {
    for (const char* body :
         {"while true do end", "while true do pcall(function() while true do end end) end",
          "local t = {} while true do table.insert(t, 1, 0) end", "table.move({}, 1, 1 << 60, 1)",
          "string.find(('a'):rep(200), ('.-'):rep(20) .. 'b')",
          "local s = ('('):rep(60000) while true do s:find('%b()') end", "while true do world.stats() end",
          "while true do pcall(error) end",
          "local t = {} for i = 1, 2e5 do t[i] = 1 end for i = 1, 2e5 do t[i] = nil end while true do next(t) end",
          "local a, b = ('a'):rep(65000), ('a'):rep(65000) while a == b do end",
          "local a, b = ('\\0'):rep(65000), ('\\0'):rep(65000) while a <= b do end",
          "local s = ('0'):rep(65000) while true do local n = s + 0 end",
          "local function f(...) while true do select('#', ...) end end f(table.unpack({}, 1, 100000))",
          "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
          "local function f() return f() end f()"}) {
        expect_failure(body, "rules.lua:3: the script ran for more than 5 million instructions");
    }
}

TEST(Lua, AnIteratorKeepsNoStateBetweenCalls) {
    expect_failure("letters()", "cannot be used later", "local letters = ('ab'):gmatch('.') assert(letters() == 'a')");
}

TEST(Lua, RefusedEditsCountAsWork) {
    expect_failure("local id = game.place_part({ position = { 0, 1, 0 } }).id "
                   "while true do game.try['repeat']({ id = id, count = 9999, offset = { 1000, 0, 0 } }) end",
                   "too much work");
}

TEST(Lua, NothingAllocatesWithoutEnd) {
    expect_failure("local t = {} for i = 1, 1e9 do t[i] = { i, i, i, i } end",
                   "rules.lua:3: the script used more than 16 MiB");
    expect_failure("local t = {} while true do pcall(function() t[#t + 1] = { 1, 2, 3, 4, 5, 6, 7, 8 } end) end",
                   "16 MiB");
    expect_failure("local s = 'x' while true do s = s .. s end",
                   "rules.lua:3: the script made a text of more than 64 KiB");
    expect_failure("local s = ('x'):rep(1 << 40)", "64 KiB");
    expect_failure("local s = (''):rep(1 << 40)", "64 KiB");
    expect_failure("local function f() return 1 + f() end f()", "rules.lua:3: ");
    expect_failure("local t = setmetatable({}, { __index = function(t, k) return t[k] end }) return t.x",
                   "stack overflow");
}

TEST(Lua, GarbageDoesNotCountAgainstACall) {
    EXPECT_EQ(value_of("for i = 1, 300000 do local t = { i, i, i, i, i, i } end return 'done'"), "done");
}

TEST(Lua, HasNoWayOut) {
    EXPECT_EQ(value_of("return io, os, require, package, debug, load, loadfile, dofile, coroutine, string.dump, "
                       "rawset, collectgarbage"),
              "nil nil nil nil nil nil nil nil nil nil nil nil");
    EXPECT_EQ(value_of("return tostring({}), ('%s'):format(print), getmetatable('')"), "table function false");
    expect_failure("local s = ('%5p'):format({})", "cannot see addresses");
    expect_failure("setmetatable({}, { __gc = print })", "cannot have __gc");
    expect_failure("for _ in pairs({ [{}] = 1 }) do end", "their order would vary");
    EXPECT_TRUE(has(find_script_mistakes(scripted_game("\x1bLua")).at(0).text, "binary chunk"));
}

TEST(Lua, GlobalsAndTheFilesLocalsAreFixedOnceItHasLoaded) {
    const std::string before = "count = 0 config = { list = { 1 } } local own = 0 local hidden = { a = 1 } "
                               "local Class = { x = 1 } Class.__index = Class "
                               "local lazy = setmetatable({}, { __index = function(t, k) t[k] = 1 end })";
    for (const char* body :
         {"count = 1", "fresh = 1", "_G.count = 1", "config.list[1] = 2", "table.insert(config.list, 2)",
          "hidden.a = nil", "own = own + 1", "string.len = nil", "verbs.go = nil", "game.try.place = nil",
          "math.pi = 3", "getmetatable(setmetatable({}, Class)).x = 2", "local _ = lazy.k", "_ENV = {}"}) {
        expect_failure(body, "fixed once the script has loaded", before);
    }
    expect_failure("setmetatable(config, {})", "protected metatable", before);
}

TEST(Lua, FrozenTablesReadAsTheyDid) {
    const std::string before = "local V = { name = 'v' } V.__index = V V.__add = function(a, b) return a.x + b.x end "
                               "function V:twice() return 2 * self.x end local one = setmetatable({ x = 1 }, V) "
                               "local list = { 3, 1, 2 } local cell = { 1, 0, 1 }";
    EXPECT_EQ(value_of("return #list, table.concat(list), table.unpack(list)", before), "3 312 3 1 2");
    EXPECT_EQ(value_of("local n = 0 for _, v in pairs(list) do n = n + v end for _, v in ipairs(list) do n = n + v end "
                       "return n, next(one)",
                       before),
              "12 x 1");
    EXPECT_EQ(value_of("local two = setmetatable({ x = 2 }, V) return one + two, one:twice(), two:twice(), "
                       "getmetatable(two) == V, getmetatable(one) == V",
                       before),
              "3 2 4 true true");
    EXPECT_EQ(value_of("return game.place({ piece = 'crate', cell = cell }).id", before), "1");
}

TEST(Lua, ARefusedEditRefusesTheCommandUnlessItIsTried) {
    const std::string twice = "for _ = 1, 2 do pcall(game.EDIT, { piece = 'crate', cell = { 0, 0, 0 } }) end";
    const auto with = [&](const char* edit) {
        return verb_with(std::string(twice).replace(twice.find("EDIT"), 4, edit));
    };
    ScriptedRoom strict(with("place"));
    EXPECT_EQ(strict.interpreter.run(go).refusal.value().reason, Reason::occupied);
    EXPECT_EQ(strict.room.world().piece_count(), 0U);
    ScriptedRoom lenient(with("try.place"));
    EXPECT_TRUE(lenient.interpreter.run(go).ok());
    EXPECT_EQ(lenient.room.world().piece_count(), 1U);
    EXPECT_EQ(value_of("local a = world.get({ id = 9 }) return a.ok, a.refusal, game.try.set_trait({ name = 'x', value "
                       "= 0 / 0 }).detail"),
              "false invalid A number must be finite");
}

TEST(Lua, AsAndForWorkAsInALine) {
    EXPECT_EQ(value_of("game.set_area({ position = { 0, 0, 0 }, radius = 9, access = 'closed', guests = {} }) "
                       "return game.try.place({ as = 'ann', piece = 'wall', cell = { 0, 0, 0 } }).refusal, "
                       "game.place({ ['for'] = 'ann', piece = 'wall', cell = { 0, 0, 0 } }).id, "
                       "world.get_trait({ player = 'ann', name = 'gold' }).value"),
              "not-allowed 2 98");
}

TEST(Lua, ACheckSeesItsWholeCommandAndCannotEdit) {
    ScriptedRoom game(R"(
        function check_place(edit)
          local fields = 0
          for _ in pairs(edit) do fields = fields + 1 end
          local edits = world.command().edits
          assert(fields == 13 and edits[edit.index].id == edit.id and #edits == edit.count)
          if edit.object.piece == "crate" then pcall(game.try.add_trait, { name = "x", value = 1 }) end
          if #edits > 2 then return refuse("blocked", "Two at most") end
        end)");
    ASSERT_TRUE(game.interpreter.run(a_wall).ok()) << game.log;
    EXPECT_TRUE(game.interpreter.run(R"({"op":"repeat","as":"ann","id":1,"count":2,"offset":[2,0,0]})").ok());
    EXPECT_EQ(game.interpreter.run(R"({"op":"repeat","as":"ann","id":1,"count":3,"offset":[0,0,2]})").refusal,
              Refusal(Reason::blocked, "Two at most"));
    EXPECT_FALSE(game.interpreter.run(R"({"op":"place","as":"ann","piece":"crate","cell":[0,0,0]})").ok());
    EXPECT_EQ(game.log, "rules.lua:7: a check cannot edit\n");
}

TEST(Lua, CheckAccessCanAllowAndStandsBeforeTheGameFile) {
    ScriptedRoom game("function check_access(edit) if edit.object.piece == 'wall' then return true end end");
    ASSERT_TRUE(game.interpreter.run(R"({"op":"set_area","position":[0,0,0],"radius":9,"access":"closed"})").ok());
    EXPECT_TRUE(game.interpreter.run(a_wall).ok());
    EXPECT_FALSE(game.interpreter.run(R"({"op":"place","as":"ann","piece":"crate","cell":[0,0,0]})").ok());
    EXPECT_EQ(game.room.world().number({Holder::of(PlayerId{1}), "gold"}), 98);
}

TEST(Lua, HooksThatSetEachOtherOffAreBounded) {
    ScriptedRoom game(
        "function on_place(edit) game.try.place({ piece = 'crate', cell = { edit.object.cell[1] + 1, 0, 0 } }) end");
    EXPECT_EQ(game.interpreter.run(a_wall).refusal.value().detail, "Its consequences nest more than 32 deep");
    EXPECT_EQ(game.room.world().piece_count(), 0U);
}

TEST(Lua, DeferredFunctionsAndTimersRunTenThousandTimes) {
    ScriptedRoom game(R"(
        function on_remove(edit)
          local filler = ("x"):rep(10000)
          defer(function() game.place({ piece = "crate", cell = edit.object.cell }) return #filler > 0 end)
        end
        every(0.5, function() game.demolish({ id = world.find().ids[1] }) end))");
    ASSERT_TRUE(game.interpreter.run(R"({"op":"place","piece":"crate","cell":[0,0,0]})").ok());
    game.room.step(300'000);
    EXPECT_EQ(game.room.world().piece_ids(), std::vector{ObjectId{10'001}});
    EXPECT_EQ(game.log, "");
}

TEST(Lua, ArgsArriveAsTheyWereSentUnlessTheyAreNoJson) {
    ScriptedRoom game("function verbs.go(call) print(call.args.n, call.args.list and call.args.list[2], call.id) end");
    EXPECT_TRUE(game.interpreter.run(R"({"op":"act","as":"ann","verb":"go","args":{"n":3,"list":[1,"é"]}})").ok());
    EXPECT_TRUE(game.interpreter.run(go).ok());
    EXPECT_EQ(game.log, "rules.lua:1: 3 é nil\nrules.lua:1: nil nil nil\n");
    for (const std::string& args :
         {std::string("{"), std::string("1e999"), std::string(500, '[') + std::string(500, ']')}) {
        EXPECT_TRUE(game.interpreter.submit(Actor::as(PlayerId{1}), Act{"go", ObjectId::none, args}).refusal) << args;
    }
}

TEST(Lua, RandomNumbersAreForTheRoomAlone) {
    EXPECT_EQ(value_of("return math.random(1000000) == math.random(1000000)"), "false");
    ScriptedRoom game("function check_place() math.random() end");
    EXPECT_FALSE(game.interpreter.run(a_wall).ok());
}

TEST(Lua, MistakesAreFoundWithTheirLines) {
    const auto first_of = [](const std::string& source) {
        const std::vector<Mistake> found = find_script_mistakes(scripted_game("function verbs.go() end\n" + source));
        return found.empty() ? "" : std::to_string(found[0].line) + ": " + found[0].text;
    };
    EXPECT_EQ(first_of("function check_height() end\nfunction check_place() check_height() end"), "");
    EXPECT_EQ(first_of("\nif then"), "3: unexpected symbol near 'then'");
    EXPECT_EQ(first_of("function check_acess() end"), "2: check_acess is no hook; did you mean check_access?");
    EXPECT_EQ(first_of("function onPlace() end"), "2: onPlace is no hook; did you mean on_place?");
    EXPECT_TRUE(first_of("function on_join() end").starts_with("2: on_join is no hook"));
    EXPECT_TRUE(first_of("local function on_place() end").starts_with("2: on_place is local"));
    EXPECT_TRUE(first_of("function verbs.dig() end").starts_with("2: the verb dig is not declared"));
    EXPECT_TRUE(first_of("verbs.go = nil").starts_with("0: the verb go has no function"));
    EXPECT_TRUE(first_of("world.stats()").starts_with("2: there is no world while the script loads"));
    EXPECT_TRUE(first_of("while true do end").starts_with("2: the script ran for more"));
    EXPECT_TRUE(first_of("every(0, print)").starts_with("2: bad argument #1"));
    EXPECT_TRUE(find_script_mistakes(scripted_game("\xEF\xBB\xBF-- é\r\nfunction verbs.go() end\r\n")).empty());
}

TEST(Lua, ARoomWithAScriptThatItCannotRunTakesNoEdit) {
    EXPECT_THROW(Room(World(), {.game = scripted_game("")}), std::invalid_argument);
    ScriptedRoom broken("if then");
    EXPECT_FALSE(broken.interpreter.run(a_wall).ok());
}

TEST(PortableMath, AgreesWithTheCLibrary) {
    namespace own = lua::portable;
    for (int step = -2000; step <= 2000; ++step) {
        const double x = step * 0.0731;
        const double size = std::abs(x) + 1e-3;
        EXPECT_NEAR(own::sin(x), std::sin(x), 1e-15);
        EXPECT_NEAR(own::cos(x), std::cos(x), 1e-15);
        EXPECT_NEAR(own::atan2(x, 50 - size), std::atan2(x, 50 - size), 1e-15);
        EXPECT_NEAR(own::exp(x) / std::exp(x), 1, 1e-15);
        EXPECT_NEAR(own::log(size), std::log(size), 2e-15);
        EXPECT_NEAR(own::pow(size, x / 20) / std::pow(size, x / 20), 1, 2e-14);
    }
    EXPECT_EQ(value_of("return 2 ^ 53 == 1 << 53, 10 ^ 2, 2 ^ -1, 9 ^ 0.5, (-2) ^ 3, 0 ^ 0, math.log(1000, 10), "
                       "math.atan(0, -1) == math.pi, math.acos(1)"),
              "true 100.0 0.5 3.0 -8.0 1.0 3.0 true 0.0");
}

}  // namespace
}  // namespace trowel::test
