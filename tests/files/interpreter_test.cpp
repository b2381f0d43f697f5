#include "saving.hpp"

#include <trowel/client/client.hpp>
#include <trowel/formats/game_file.hpp>
#include <trowel/script/interpreter.hpp>
#include <trowel/script/saving.hpp>

namespace trowel::test {
namespace {

class Scripting : public testing::Test {
protected:
    Scripting() { play("{\"op\":\"join\",\"player\":\"ann\"}\n{\"op\":\"join\",\"player\":\"bob\"}"); }

    void play(std::string_view script) {
        const Playback playback = interpreter.play(script);
        ASSERT_TRUE(playback.failures.empty()) << playback.failures[0].line << ": " << playback.failures[0].text;
    }

    [[nodiscard]] Attachments attachments(std::uint64_t id) const {
        return attachments_of(room.world().object(ObjectId{id}).value());
    }

    Room room{World(), {.game = read_game_file("[rules]\nattachments = ['sign']\n[pieces.post]").game, .held = true}};
    Interpreter interpreter{room};
};

TEST_F(Scripting, ALineIsAnsweredOrRefusedOrHasAnError) {
    EXPECT_EQ(interpreter.run(R"({"op":"place_part","position":[0,1,0]})").json, R"({"ok":true,"id":1})");
    EXPECT_EQ(interpreter.run(R"({"op":"demolish","id":7})").refusal->reason, Reason::invalid);
    EXPECT_EQ(interpreter.run(R"({"op":"demolish"})", {.line_number = 3}).error,
              R"(line 3: the field "id" or "ids" is missing)");
    EXPECT_TRUE(mentions(interpreter.run(R"({"op":"step","ticks":1})").error.value(), "unknown"));
}

TEST_F(Scripting, APlayersLineCannotDoWhatOnlyTheGameMay) {
    const LineOptions as_ann{.actor = Actor::as(room.world().player_named("ann"))};
    for (const char* line : {R"({"op":"join","player":"eve"})", R"({"op":"stats","as":"bob"})", R"({"op":"begin"})"}) {
        EXPECT_EQ(interpreter.run(line, as_ann).refusal->reason, Reason::not_allowed) << line;
    }
}

TEST_F(Scripting, AGuestIsAdmittedAndShutOutAgain) {
    play(R"({"op":"set_area","position":[0,0,0],"radius":9,"access":"private","owner":"ann"})");
    const char* bobs_part = R"({"op":"place_part","as":"bob","position":[0,1,0],"dry":true})";
    EXPECT_FALSE(interpreter.run(bobs_part).ok());
    EXPECT_EQ(interpreter.run(R"({"op":"set_guest","as":"bob","id":1,"player":"bob"})").refusal->reason,
              Reason::not_allowed);
    play(R"({"op":"set_guest","as":"ann","id":1,"player":"bob"})");
    EXPECT_TRUE(interpreter.run(bobs_part).ok());
    play(R"({"op":"set_guest","as":"ann","id":1,"player":"bob","admitted":false})");
    EXPECT_FALSE(interpreter.run(bobs_part).ok());
}

TEST_F(Scripting, AnAttachmentGoesWithCopiesBlueprintsStorageUndoAndSaves) {
    play(R"({"op":"place_part","as":"ann","position":[0,1,0]}
            {"op":"place","as":"ann","piece":"post","cell":[3,0,0]}
            {"op":"set_attachment","as":"ann","ids":[1,2],"name":"sign","value":{"text":"Inn","size":2}}
            {"op":"duplicate","as":"ann","ids":[1,2],"offset":[0,0,10]}
            {"op":"save_blueprint","as":"ann","ids":[1,2],"name":"inn"}
            {"op":"paste","as":"ann","blueprint":"inn","offset":[0,0,20]}
            {"op":"store","as":"ann","id":2}
            {"op":"move","as":"ann","id":2,"cell":[5,0,0]}
            {"op":"demolish","as":"ann","id":1}
            {"op":"undo","as":"ann"}
            {"op":"set_attachment","as":"ann","id":3,"name":"sign"})");
    EXPECT_TRUE(attachments(3).empty());
    play(R"({"op":"undo","as":"ann"})");
    const Attachments sign({{"sign", {{"size", 2.0}, {"text", std::string("Inn")}}}});
    for (std::uint64_t id = 1; id <= 6; ++id) {
        EXPECT_TRUE(attachments(id) == sign) << id;
    }
    Room restored(World(), {.game = room.rules().game, .held = true});
    EXPECT_TRUE(Interpreter(restored).play(save_script(room.world(), room.rules().game)).failures.empty());
    EXPECT_TRUE(restored.world().contents() == room.world().contents());
}

TEST_F(Scripting, APlayersCommandTakesAtMost4MiBOfAttachments) {
    Part sign;
    sign.attachments.set("sign", Attachment{{"text", std::string(1000, 'a')}});
    for (int half = 0; half < 2; ++half) {
        ASSERT_FALSE(interpreter.submit(Actor::game(), PlaceParts{std::vector(3000, sign)}).refusal);
    }
    const Actor ann = Actor::game_for(room.world().player_named("ann"));
    const std::vector<ObjectId> ids = room.world().part_ids();
    EXPECT_TRUE(mentions(interpreter.submit(Actor::as(ann.player()), Translate{ids, up}).refusal->detail, "4 MiB"));
    EXPECT_TRUE(mentions(interpreter.submit(ann, SaveBlueprint{"signs", ids}).refusal->detail, "4 MiB"));
    EXPECT_FALSE(interpreter.submit(ann, Translate{ids, up}).refusal);
}

TEST_F(Scripting, ASavedScriptLoadsThoughItsTextsWereNotUtf8) {
    Part sign{.name = std::string(max_name_bytes, '\xE9')};
    sign.attachments.set("\xFF", Attachment{{"text", std::string(600, '\xE9')}});
    ASSERT_FALSE(interpreter.submit(Actor::game(), PlaceParts{{sign}}).refusal);
    Room restored{World()};
    EXPECT_TRUE(Interpreter(restored).play(save_script(room.world(), room.rules().game)).failures.empty());
    EXPECT_EQ(restored.world().part(ObjectId{1})->name, std::string(max_name_bytes, '?'));
}

TEST_F(Scripting, HalfOfAPairOfFieldsIsAnError) {
    EXPECT_TRUE(interpreter.run(R"({"op":"restore_piece","piece":"post","cell":[0,0,0],"storage":""})").error);
    EXPECT_TRUE(interpreter.run(R"({"op":"restore_part","position":[0,1,0],"put_rotation":[0,1,0,1]})").error);
}

TEST_F(Scripting, OnAReplicaALineIsItsPlayers) {
    Client client(room, room.world().player_named("ann"), PageId{1});
    room.tick(0);
    client.advance(0);
    EXPECT_TRUE(Interpreter(client.replica()).run(R"({"op":"place_part","position":[0,1,0]})").ok());
    client.advance(0);
    EXPECT_EQ(room.world().part(ObjectId{1})->placed_by, client.replica().player());
}

TEST_F(Scripting, AnAttachmentIsRefusedIfItIsTooLargeOrOnAnothersObject) {
    play(R"({"op":"place_part","as":"ann","position":[0,1,0]})");
    const auto attach = [&](const std::string& player, const std::string& text) {
        return interpreter.run(R"({"op":"set_attachment","id":1,"name":"sign","as":")" + player +
                               R"(","value":{"text":")" + text + "\"}}");
    };
    EXPECT_EQ(attach("bob", "Mine").refusal->reason, Reason::not_allowed);
    EXPECT_EQ(attach("ann", std::string(max_attachment_bytes, 'a')).refusal->reason, Reason::invalid);
    EXPECT_TRUE(attachments(1).empty());
}

}  // namespace
}  // namespace trowel::test
