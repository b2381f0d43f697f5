// The command that makes a game from a folder of models.

#include "base/existing.hpp"
#include "base/report.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "kit/game_text.hpp"
#include "kit/kit_folder.hpp"
#include "kit/piece_fitting.hpp"
#include "kit/progress_bar.hpp"
#include "log.hpp"
#include "system/system.hpp"

#include <trowel/formats/game_file.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>

namespace trowel::app {
namespace {

/// A kit whose cell is outside this range was made in another unit, such as centimetres.
constexpr double smallest_natural_cell = 0.2;
constexpr double largest_natural_cell = 64;

constexpr auto category_order =
    std::to_array<std::string_view>({"Floors", "Walls", "Stairs", "Structure", "Furniture", "Props", "Hangings"});

/// What a game file says. Throws if it has mistakes, since what is added to it could then not be checked.
Game game_in(const std::string& text, const std::filesystem::path& file, const char* complaint) {
    GameReading reading = read_game_file(text);
    if (!reading.mistakes.empty()) {
        const Mistake& first = reading.mistakes.front();
        throw std::runtime_error(std::format("{}:{}: {}\n{}", file.string(), first.line, first.text, complaint));
    }
    return std::move(reading.game);
}

class KitImport {
public:
    KitImport(std::filesystem::path models, const std::filesystem::path& folder)
        : models_(std::move(models)), folder_(folder), game_file_(game_file_in(folder)) {
        if (!std::filesystem::exists(game_file_)) {
            return;
        }
        const Result<std::string> text = read_file(game_file_);
        if (!text) {
            throw std::runtime_error(game_file_.string() + ": " + text.refusal().detail);
        }
        text_ = *text;
        game_ = game_in(text_, game_file_, "Mend that first. Nothing was changed.");
        record_ = read_kit_record(folder);
    }

    void run() {
        read_outlines(find_kit_files(models_, folder_, record_));
        choose_scale(measure_kit(outlines_));
        ProgressBar progress("Fitting", files_.size());
        for (std::size_t index = 0; index < files_.size(); ++index) {
            add_piece(files_[index].file, outlines_[index].words);
            progress.advance();
        }
        std::ranges::stable_sort(pieces_, {}, [](const PieceGuess& piece) {
            return std::ranges::find(category_order, piece.kind.category);
        });
        save(new_text());
        report();
    }

private:
    struct ReadableFile {
        KitFile file;
        std::vector<std::string> companions;
    };

    void read_outlines(const std::vector<KitFile>& files) {
        if (files.empty()) {
            throw std::runtime_error("there is no .glb or .gltf file in " + models_.string());
        }
        ProgressBar progress("Reading", files.size());
        for (const KitFile& file : files) {
            try {
                read_outline(file);
            } catch (const ModelError& error) {
                left_out_.push_back(file.source.filename().string() + " was left out: it " + error.what());
            }
            progress.advance();
        }
        if (files_.empty()) {
            std::ranges::for_each(left_out_, print_warning);
            throw std::runtime_error("none of the models in " + models_.string() + " can be used");
        }
    }

    void read_outline(const KitFile& file) {
        if (boost::locale::conv::utf_to_utf<char>(file.path_in_game) != file.path_in_game) {
            throw ModelError("has a name that is not UTF-8");
        }
        ModelFile model = read_model_file(file.source);
        if (!model.faults.empty()) {
            throw ModelError(model.faults.front());
        }
        if (!stays_within_game(file, model.companions)) {
            throw ModelError("needs a file from far outside its folder; give a folder that holds both");
        }
        const std::string name = file.source.filename().string();
        outlines_.push_back({Words(name.substr(0, name.find('.'))), bounds_of(model.triangles)});
        files_.push_back({file, std::move(model.companions)});
    }

    [[nodiscard]] const PieceKind* piece_with_model(const KitFile& file) const {
        for (const PieceKind& kind : game_ ? game_->grid.palette : std::span<const PieceKind>()) {
            if (kind.model && kind.model->path == file.path_in_game) {
                return &kind;
            }
        }
        return nullptr;
    }

    /// The usual scale of those of the kit's models that the game has already.
    [[nodiscard]] std::optional<double> scale_in_game() const {
        std::vector<double> scales;
        for (const ReadableFile& each : files_) {
            if (const PieceKind* kind = piece_with_model(each.file)) {
                scales.push_back(kind->model.value_or(Model()).scale.x);
            }
        }
        std::ranges::sort(scales);
        return scales.empty() ? std::nullopt : std::optional(scales[scales.size() / 2]);
    }

    /// Props have no cell to go by. They may be in their own unit, or in that of any model that the game has.
    [[nodiscard]] double scale_for_props(const KitMeasures& own) const {
        std::set<double> scales{scale_};
        for (const PieceKind& kind : existing(game_).grid.palette) {
            scales.insert(kind.model ? kind.model->scale.x : scale_);
        }
        const double usual_side = existing(game_).grid.lattice.cell_size / 5;
        return std::ranges::min(scales, {},
                                [&](double scale) { return std::abs(std::log(own.usual_side * scale / usual_side)); });
    }

    void choose_scale(const KitMeasures& own) {
        const bool is_natural = own.cell_size >= smallest_natural_cell && own.cell_size <= largest_natural_cell;
        scale_ = is_natural ? 1 : std::pow(10.0, -std::floor(std::log10(own.cell_size)));
        if (game_) {
            scale_ = scale_in_game().value_or(own.is_modular ? game_->grid.lattice.cell_size / own.cell_size
                                                             : scale_for_props(own));
        }
        measures_ = own.scaled(scale_);
        if (game_) {
            measures_.cell_size = game_->grid.lattice.cell_size;
            measures_.level_height = game_->grid.lattice.level_height;
            measures_.is_modular = own.is_modular || !game_->grid.palette.empty();
        }
    }

    /// A name that is taken gets a number.
    [[nodiscard]] std::string unused_name(const std::string& wanted) const {
        const auto is_taken = [&](const std::string& name) {
            return (game_ && game_->grid.kind_named(name) != nullptr) ||
                   std::ranges::any_of(pieces_, [&](const PieceGuess& piece) { return piece.kind.name == name; });
        };
        std::string name = wanted;
        for (int number = 2; is_taken(name); ++number) {
            name = wanted + "_" + std::to_string(number);
        }
        return name;
    }

    void add_piece(const KitFile& file, const Words& words) {
        if (record_.models.contains(file.path_in_game) || piece_with_model(file) != nullptr) {
            record_.models.insert(file.path_in_game);
            return;
        }
        ModelFile model = read_model_file(file.source);
        PieceGuess guess = guess_piece(model, words, {.path = file.path_in_game, .scale = Vec3{scale_}}, measures_);
        const std::string name = piece_name_for(file.source);
        guess.kind.name = unused_name(name);
        guess.kind.label = guess.kind.name == name ? label_for(file.source) : "";
        if (guess.kind.name != name) {
            guess.doubts.emplace_back("has a number, since another piece has its name");
        }
        std::ranges::copy(model.warnings, std::back_inserter(guess.doubts));
        fit_piece(std::move(model), words, measures_, guess);
        check_stair(guess);
        if (const std::vector<Mistake> mistakes = read_game_file(piece_text(guess)).mistakes; !mistakes.empty()) {
            left_out_.push_back(file.source.filename().string() + " was left out: " + mistakes.front().text);
            return;
        }
        record_.models.insert(file.path_in_game);
        pieces_.push_back(std::move(guess));
    }

    void check_stair(PieceGuess& guess) {
        const double step = guess.is_stair ? highest_step_of(guess.kind.collider) : 0;
        if (step > (game_ ? game_->character.step_height : greatest_step_share * character_height_for(measures_))) {
            guess.doubts.emplace_back("has a step that is too high for the character to walk up");
        } else {
            highest_step_ = std::max(highest_step_, step);
        }
    }

    [[nodiscard]] std::string new_text() const {
        if (!game_ && pieces_.empty()) {
            std::ranges::for_each(left_out_, print_warning);
            throw std::runtime_error("none of the models in " + models_.string() + " can be used");
        }
        const std::string name =
            std::filesystem::absolute(folder_ / "").lexically_normal().parent_path().filename().string();
        std::string text =
            game_ ? text_
                  : settings_text(std::string(shortened(as_title(name), max_name_bytes)), measures_, highest_step_);
        const char* line_end = text_.find("\r\n") != std::string::npos ? "\r\n" : "\n";
        text += text.ends_with('\n') || pieces_.empty() ? "" : line_end;
        for (const PieceGuess& piece : pieces_) {
            text += boost::algorithm::replace_all_copy(piece_text(piece), "\n", line_end);
        }
        static_cast<void>(game_in(text, game_file_, "That would come of adding the pieces. Nothing was changed."));
        return text;
    }

    /// The game file comes after its models, so that a run which is cut short leaves a game that plays.
    void save(const std::string& text) const {
        std::filesystem::create_directories(folder_);
        for (const auto& [file, companions] : files_) {
            const auto is_its_piece = [&](const PieceGuess& piece) {
                return piece.kind.model && piece.kind.model->path == file.path_in_game;
            };
            if (piece_with_model(file) != nullptr || std::ranges::any_of(pieces_, is_its_piece)) {
                copy_into_game(file, companions, folder_);
            }
        }
        if (text != text_) {
            write_text_file(game_file_, text);
        }
        write_kit_record(folder_, record_);
    }

    void print_doubts() const {
        std::map<std::string, std::vector<std::string>> names_by_doubt;
        for (const PieceGuess& piece : pieces_) {
            for (const std::string& doubt : piece.doubts) {
                names_by_doubt[doubt].push_back(piece.kind.name);
            }
        }
        if (!game_ && !measures_.is_modular) {
            std::cout << "Unsure of the cell size, since no model looks like a wall or a floor.\n";
        }
        for (const auto& [doubt, names] : names_by_doubt) {
            std::cout << printable(std::format("Unsure of {}: {} {}.", list_of(names), names.size() > 1 ? "each" : "it",
                                               doubt))
                      << '\n';
        }
    }

    void report() const {
        std::ranges::for_each(left_out_, print_warning);
        if (pieces_.empty()) {
            std::cout << "No model is new, so " << game_file_.string() << " is as it was.\n";
            return;
        }
        print_doubts();
        std::vector<std::string> counts;
        for (const std::string_view category : category_order) {
            const auto is_in = [&](const PieceGuess& piece) { return piece.kind.category == category; };
            if (const auto count = std::ranges::count_if(pieces_, is_in); count > 0) {
                counts.push_back(std::format("{} in {}", count, category));
            }
        }
        std::cout << std::format("Added {} to {}: {}.\n", count_of(pieces_.size(), "piece"), game_file_.string(),
                                 list_of(counts));
        std::cout << std::format(
            "A cell is {} wide and {} high{}.\n", number_text(measures_.cell_size), number_text(measures_.level_height),
            scale_ == 1 ? "" : std::format(", and the models are scaled by {:.4g} to suit it", scale_));
        std::cout << "To play it: trowel serve " << for_shell(folder_.string()) << " --watch\n";
    }

    std::filesystem::path models_;
    std::filesystem::path folder_;
    std::filesystem::path game_file_;
    std::string text_;          ///< Of the game file, as it was.
    std::optional<Game> game_;  ///< Nothing if the game is new.
    KitRecord record_;
    std::vector<ReadableFile> files_;
    std::vector<ModelOutline> outlines_;  ///< One for each of those.
    std::vector<std::string> left_out_;
    KitMeasures measures_;  ///< Of the game.
    double scale_ = 1;
    std::vector<PieceGuess> pieces_;
    double highest_step_ = 0;
};

}  // namespace

int add_kit(const Arguments& arguments) {
    KitImport(arguments.file, arguments.game).run();
    return 0;
}

}  // namespace trowel::app
