#include "samples.hpp"

namespace trowel::samples {

Named<Command> players_commands() {
    const Properties properties{{"anchored", false},
                                {"material", std::string("wood")},
                                {"size", Triple{1, std::nullopt, 3}},
                                {"transparency", 0.5}};
    return {{"PlaceParts", PlaceParts{{part(), as_put(part())}}},
            {"PlacePieces", PlacePieces{"gate", {{{1, -2, 3}, 1}, {.spot = Spot{{4, 5, 6}, rotation()}}}, "red"}},
            {"PlaceBuild", PlaceBuild{{part(), piece()}}},
            {"MovePiece", MovePiece{ObjectId{9}, {1, -2, 3}, 2, "red", true, Vec3{4, 5, 6}, rotation()}},
            {"Translate", Translate{ids(), {1, -2, 3.5}}},
            {"Turn", Turn{ids(), {1, 2, 3}, 37.5, {4, 5, 6}}},
            {"Reposition", Reposition{ids(), motion()}},
            {"Mirror", Mirror{ids(), {2, -7.5}}},
            {"Resize", Resize{ids(), {1, 2, 3}, -0.25}},
            {"Scale", Scale{ids(), 1.5, {4, 5, 6}}},
            {"SetProperties", SetProperties{ids(), properties}},
            {"SetAttachment",
             SetAttachment{ids(), "note",
                           Attachment{{"on", true}, {"size", 1.5}, {"text", "Hi"}, {"up", std::vector{0.0, 1.0}}}}},
            {"SetTeam", SetTeam{PlayerId{2}, team_id("red")}},
            {"Act", Act{"mine", ObjectId{5}, "[1]"}},
            {"CommandBatch", CommandBatch{{Use{ObjectId{5}}, Demolish{{ObjectId{6}}}}}},
            {"Group", Group{ids(), "Keep", true}},
            {"RenameGroup", RenameGroup{{ObjectId{5}, 1}, "Keep"}},
            {"Regroup", Regroup{ids(), {ObjectId{5}, 1}, {ObjectId{6}, 2}}},
            {"Align", Align{ids(), {1, 0, 0}, AlignSide::high, ObjectId{5}}},
            {"Distribute", Distribute{ids(), {0, 0, 1}, AlignSide::low}},
            {"Extend", Extend{ObjectId{5}, {1, 0, 0}, {2, 3, 4}, {0, 0, 1}, ExtendUntil::last}},
            {"SetTimeOfDay", SetTimeOfDay{21.5}},
            {"Ungroup", Ungroup{ids()}},
            {"StorePieces", StorePieces{ids()}},
            {"Demolish", Demolish{ids()}},
            {"Use", Use{ObjectId{9}, false}},
            {"SetArea", SetArea{ObjectId{12}, area()}},
            {"SetGuest", SetGuest{ObjectId{12}, PlayerId{3}, false}},
            {"RemoveArea", RemoveArea{ObjectId{12}}},
            {"SaveBlueprint", SaveBlueprint{"Porch", ids()}},
            {"RemoveBlueprint", RemoveBlueprint{"Porch"}},
            {"SetTrust", SetTrust{PlayerId{3}, false}},
            {"SetRole", SetRole{PlayerId{3}, Role::owner}},
            {"RemovePlayer", RemovePlayer{PlayerId{3}}},
            {"Repair", Repair{ObjectId{9}}},
            {"Upgrade", Upgrade{ObjectId{9}, "gate"}},
            {"Undo", Undo{true}},
            {"Redo", Redo()}};
}

Named<Command> games_commands() {
    return {{"GrantPiece", GrantPiece{"gate", "red"}},
            {"SetTrait", SetTrait{{Holder(), "season"}, 2}},
            {"AddToTrait", AddToTrait{{Holder(), "season"}, 1}},
            {"Tell", Tell{PlayerId{2}, "Hello"}},
            {"Procedure", Procedure()},
            {"Damage", Damage{ids(), 30}},
            {"Join", Join{{.name = "ann"}}},
            {"Settle", Settle{{{.id = ObjectId{5}}}}},
            {"RestoreObject", RestoreObject{ObjectId{5}, part()}},
            {"RestoreArea", RestoreArea{ObjectId{12}, area()}},
            {"RestoreBlueprint", RestoreBlueprint{"Porch", {PlayerId{2}, {part()}}}}};
}

}  // namespace trowel::samples
