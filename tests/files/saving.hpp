#pragma once

#include "../core/yard.hpp"
#include "store/sqlite.hpp"

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

#include <unistd.h>

#include <fstream>

namespace trowel::test {

namespace fs = std::filesystem;

class Saving : public testing::Test {
protected:
    Saving() { fs::create_directories(folder); }
    ~Saving() override { fs::remove_all(folder); }

    static Answer submit(Room& room, const Command& command) {
        Answer answer;
        room.submit(Actor::game(), command, [&](const Answer& given) { answer = given; });
        return answer;
    }

    Answer open_and_submit(const Command& command) {
        WorldFile file(path);
        Room room(file.load(), {.game = yard(), .store = &file});
        return submit(room, command);
    }

    /// Opening fails with a message that names the file and the cause, and leaves every byte as it was.
    void expect_refused(const std::string& cause) {
        const auto before = scenes::read_bytes(path);
        try {
            static_cast<void>(WorldFile(path).load());
            ADD_FAILURE() << "It opened";
        } catch (const WorldFileError& error) {
            EXPECT_NE(std::string(error.what()).find(path.string() + ": " + cause), std::string::npos) << error.what();
        }
        EXPECT_EQ(scenes::read_bytes(path), before);
    }

    fs::path folder = fs::temp_directory_path() / ("trowel test " + std::to_string(getpid()));
    fs::path path = folder / "wörld?.world";
};

}  // namespace trowel::test
