#pragma once

#include "../core/yard.hpp"
#include "store/sqlite.hpp"

#include <trowel/net/room.hpp>
#include <trowel/store/world_file.hpp>

#ifndef _WIN32
#include <sys/wait.h>
#endif
#include <unistd.h>

#include <fstream>
#include <set>

namespace trowel::test {

namespace fs = std::filesystem;

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos) << text;
}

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

    /// Places a part, and answers why if it is not saved.
    static std::optional<Refusal> place_in(WorldFile& file) {
        Room room(file.load(), {.store = &file});
        return submit(room, PlaceParts{{Part()}}).refusal;
    }

#ifndef _WIN32
    /// Its exit status. It ends without closing anything, as if it were killed.
    static int in_another_process(const std::function<int()>& work) {
        const pid_t child = fork();
        if (child == 0) {
            try {
                _exit(work());
            } catch (const std::exception& error) {
                std::cerr << error.what() << '\n';
                _exit(99);
            }
        }
        int status = 0;
        waitpid(child, &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
#endif

    /// The message of the `WorldFileError` that it throws.
    static std::string failure_of(const std::function<void()>& work) {
        try {
            work();
        } catch (const WorldFileError& error) {
            return error.what();
        }
        return "no failure";
    }

    [[nodiscard]] std::set<std::string> names_in_folder() const {
        std::set<std::string> names;
        for (const auto& entry : fs::directory_iterator(folder)) {
            names.insert(entry.path().filename().string());
        }
        return names;
    }

    fs::path folder = fs::temp_directory_path() / ("trowel tëst " + std::to_string(getpid()));
#ifdef _WIN32
    fs::path path = folder / u8"wörld 世界%#.world";
#else
    fs::path path = folder / "wörld?.world";
#endif
};

}  // namespace trowel::test
