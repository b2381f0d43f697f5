#include "base/report.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "exchange/exporting.hpp"
#include "exchange/importing.hpp"
#include "files.hpp"
#include "games.hpp"
#include "local_room.hpp"
#include "log.hpp"

#include <trowel/store/world_file.hpp>

#include <iostream>

namespace trowel::app {
namespace {

/// Keeps a room's commits, to be saved as one or not at all.
class DeferredStore final : public Store {
public:
    /// Takes null for a world that has no file yet.
    explicit DeferredStore(const Store* saved) : saved_(saved) {}

    void save(const Commit& commit, Done done) override {
        for (const Changes& changes : commit.changes) {
            all.changes.front().append(changes);
        }
        all.characters.insert(all.characters.end(), commit.characters.begin(), commit.characters.end());
        if (commit.game) {
            all.game = commit.game;
        }
        all.clock = commit.clock ? commit.clock : all.clock;
        done(std::nullopt);
    }

    [[nodiscard]] bool keeps_clock() const override { return true; }

    [[nodiscard]] Receipts receipts() const override { return {}; }

    [[nodiscard]] std::optional<CharacterPositions> characters() const override {
        return saved_ != nullptr ? saved_->characters() : std::nullopt;
    }

    [[nodiscard]] std::optional<GameRecord> game() const override {
        return saved_ != nullptr ? saved_->game() : std::nullopt;
    }

    Commit all{.changes = {Changes()}};

private:
    const Store* saved_;
};

[[noreturn]] void fail(const Arguments& arguments, const std::string& cause) {
    throw std::runtime_error("cannot import " + arguments.file.string() + ": " + printable(cause));
}

/// A missing world is made only once all has gone well, so that a bad file leaves none behind.
template <class Edit>
Changes edit_world(const Arguments& arguments, const Game& game, Edit edit) {
    const std::filesystem::path path = world_named_by(arguments);
    std::optional<WorldFile> file;
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
        file.emplace(path);
    }
    DeferredStore store(file ? &*file : nullptr);
    LocalRoom room(file ? file->load() : World(),
                   {.game = game, .hooks = hooks_for(game), .store = &store, .on_warning = print_warning},
                   ActivitySet(game, ActivitySet::Audience::script));
    edit(room);
    if (!file && file.emplace(path).load().contents() != Writes()) {
        fail(arguments, "something else has made the world meanwhile");
    }
    file->save(store.all, [&](const std::optional<std::string>& failure) {
        if (failure) {
            fail(arguments, "the world cannot be saved: " + *failure);
        }
    });
    return std::move(store.all.changes.front());
}

void report(const Changes& changes, const std::vector<std::string>& warnings) {
    std::vector<std::string> counts;
    const auto count = [&](const auto& list, const char* noun) {
        const auto made = std::ranges::count_if(list, [](const auto& change) { return !change.before; });
        if (made > 0) {
            counts.push_back(count_of(static_cast<std::size_t>(made), noun));
        }
    };
    count(changes.parts, "part");
    count(changes.pieces, "piece");
    count(changes.areas, "area");
    count(changes.players, "player");
    count(changes.blueprints, "blueprint");
    std::cout << "Imported " << (counts.empty() ? "no objects" : list_of(counts)) << ".\n" << std::flush;
    std::ranges::for_each(warnings, print_notice);
}

void import_script(const Arguments& arguments, const Game& game, std::string_view script) {
    Playback playback;
    const Changes changes = edit_world(arguments, game, [&](LocalRoom& room) {
        playback = room.interpreter().play(script);
        if (!playback.failures.empty()) {
            std::ranges::for_each(playback.warnings, print_notice);
            fail(arguments, "line " + std::to_string(playback.failures[0].line) + ": " + playback.failures[0].text);
        }
    });
    if (arguments.keep_loose || arguments.from != RobloxOptions().from) {
        playback.warnings.emplace_back("--from and --keep-loose mean nothing to a script");
    }
    report(changes, playback.warnings);
}

void import_roblox(const Arguments& arguments, const Game& game, std::string_view file) {
    const RobloxOptions options{arguments.keep_loose, arguments.from};
    Result<Import> import = read_roblox(file, options);
    if (!import) {
        fail(arguments, import.refusal().detail);
    }
    if (import->parts.empty()) {
        std::ranges::for_each(import->warnings, print_notice);
        fail(arguments, why_nothing_came(*import, options, "add --from {}"));
    }
    const Changes changes = edit_world(arguments, game, [&](LocalRoom& room) {
        if (const auto refusal =
                room.interpreter().submit(Actor::game(), PlaceParts{std::move(import->parts)}).refusal) {
            fail(arguments, refusal->detail.empty() ? std::string(game.line_for(refusal->reason)) : refusal->detail);
        }
    });
    if (!import->form.is_place && arguments.from != RobloxOptions().from) {
        import->warnings.emplace_back("--from means nothing to a model, which is taken whole");
    }
    report(changes, import->warnings);
}

}  // namespace

int import_file(const Arguments& arguments) {
    const Game game = load_game(arguments.game).game;
    const Result<std::string> file = read_file(arguments.file);
    if (!file) {
        fail(arguments, file.refusal().detail);
    }
    // So that a mistake in a script's first line is told as one.
    const bool is_named_so =
        extension_of(arguments.file) == script_extension && first_letter_of(*file) != '<' && !file->empty();
    (is_script(*file) || is_named_so ? import_script : import_roblox)(arguments, game, *file);
    return 0;
}

}  // namespace trowel::app
