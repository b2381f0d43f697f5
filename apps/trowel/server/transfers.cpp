#include "server/transfers.hpp"

#include "base/report.hpp"
#include "exchange/exporting.hpp"
#include "exchange/importing.hpp"
#include "log.hpp"
#include "server/threads.hpp"

#include <trowel/rules/builds.hpp>

#include <nlohmann/json.hpp>

namespace trowel::app {
namespace {

constexpr std::size_t most_at_once = 4;
constexpr std::size_t longest_export_request = std::size_t{2} << 20U;
/// A binary file's columns are held whole, and so is any file in the browser that asked for it.
constexpr std::size_t most_roblox_parts = 1'000'000;
constexpr std::string_view bytes_type = "application/octet-stream";
/// The page draws a .glb itself, from the objects.
constexpr std::string_view parcel_format = ".parcel";

struct ExportRequest {
    std::string format;
    std::optional<Build> selection;
};

template <class Value>
Value granted(Result<Value> result) {
    if (!result) {
        throw HttpError{400, "bad-request", result.refusal().detail};
    }
    return std::move(*result);
}

void require(bool holds, const std::string& otherwise) {
    if (!holds) {
        throw HttpError{400, "bad-request", otherwise};
    }
}

ObjectId id_in(const nlohmann::json& id) {
    require(id.is_number(), "The ids must be a list of whole numbers");
    require(id >= 0 && id <= max_trait_number && id == id.get<std::uint64_t>(), "No object has the id " + id.dump());
    return id.get<ObjectId>();
}

ExportRequest export_request_in(const std::string& body, const World& world) {
    auto fields = nlohmann::json::parse(body, nullptr, false);
    require(!fields.is_discarded(), "The body is not JSON");
    require(fields.is_object(), "The body must be a JSON object");
    require(fields["format"].is_string(), "The format must be given, as a string");
    require(fields["ids"].is_null() || fields["ids"].is_array(), "The ids must be a list of whole numbers");
    require(fields.size() == 2, "The body may have only a format and ids");
    const std::string format = "." + fields["format"].get<std::string>();
    if (const auto refusal = format == parcel_format ? std::nullopt : check_format(format)) {
        throw HttpError{400, "bad-request", refusal->detail};
    }
    std::vector<ObjectId> ids;
    std::ranges::transform(fields["ids"], std::back_inserter(ids), id_in);
    return {format, fields["ids"].is_null() ? std::nullopt : std::optional(granted(copy_of(world, ids)))};
}

std::string bytes_of(const Parcel& parcel) {
    const Bytes bytes = encode_parcel(parcel);
    return {bytes.begin(), bytes.end()};
}

HttpResponse download_of(decltype(HttpResponse::content) content, const std::vector<std::string>& warnings) {
    return {.type = bytes_type,
            .content = std::move(content),
            .headers = {{"Trowel-Warnings", nlohmann::json(warnings).dump(-1, ' ', true)}}};
}

void check_fits_parcel(const World& world) {
    if (world.part_count() + world.piece_count() > max_objects_per_command) {
        throw HttpError{400, "too-large", "A .glb holds at most 100,000 objects. Select some, and export those."};
    }
}

HttpResponse parcel_for(ExportRequest wanted, const std::filesystem::path& world_file, const Game& game) {
    if (wanted.selection) {
        return download_of(bytes_of({std::move(*wanted.selection)}), {});
    }
    const World world = read_world_in(game, world_file);
    check_fits_parcel(world);
    return download_of(bytes_of({standing_objects(world)}), left_out_of_build(world));
}

/// A file, and the objects that it is made from. Its work is done on the files' thread.
class ExportJob {
public:
    /// The whole world comes from its file, so the room goes on meanwhile.
    ExportJob(ExportRequest wanted, const std::filesystem::path& world_file, const Game& game)
        : wanted_(std::move(wanted)),
          game_(game),
          world_(wanted_.selection ? World() : read_world_in(game, world_file)) {
        if (wanted_.format != script_extension) {
            check_part_count(wanted_.selection ? objects_of(*wanted_.selection) : list_standing_objects(world_));
        }
        rewind();
    }

    [[nodiscard]] ExportStream& stream() { return *stream_; }

    void rewind() {
        stream_ = granted(wanted_.selection ? export_of(objects_of(*wanted_.selection), game_, wanted_.format)
                                            : export_of(world_, std::nullopt, game_, wanted_.format));
    }

private:
    void check_part_count(const ObjectList& objects) const {
        if (const std::size_t count = count_exported_parts(objects, game_.grid); count > most_roblox_parts) {
            throw HttpError{400, "too-large",
                            "That is " + count_of(count, "part") + ", and a Roblox file from the room holds at most " +
                                with_commas(most_roblox_parts) + ". Select some, or use trowel export."};
        }
    }

    ExportRequest wanted_;
    Game game_;
    World world_;
    std::unique_ptr<ExportStream> stream_;
};

/// The length and the warnings go before the file, but are known only at its end. So a file that takes more than one
/// read is made twice: once to be measured, and once as the client takes it.
asio::awaitable<HttpResponse> download_from(std::shared_ptr<ExportJob> job, asio::any_io_executor thread) {
    StreamedBody body{.read = [job, thread] { return on_thread(thread, [job] { return job->stream().read(); }); }};
    std::string first = co_await body.read();
    if (!job->stream().has_more()) {
        co_return download_of(std::move(first), job->stream().warnings);
    }
    std::uint64_t size = first.size();
    while (job->stream().has_more()) {
        const std::string bytes = co_await body.read();
        size += bytes.size();
    }
    body.size = size;
    const std::vector<std::string> warnings = job->stream().warnings;
    co_await on_thread(thread, [&] { job->rewind(); });
    co_return download_of(std::move(body), warnings);
}

/// Runs a step of a transfer. If that fails, the log says why, and a lack of memory becomes a refusal like any other.
template <class Value>
asio::awaitable<Value> logging_failure(std::string transfer, asio::awaitable<Value> step) {
    HttpError refusal{};
    try {
        co_return co_await std::move(step);
    } catch (const HttpError& error) {
        refusal = error;
    } catch (const std::bad_alloc&) {
        refusal = {503, "no-memory", "The server has not enough memory for this file."};
    } catch (const std::runtime_error& failure) {
        print_warning(transfer + " failed: " + failure.what());
        throw;
    } catch (const std::exception& failure) {
        refusal = {500, "failed", failure.what()};
    }
    print_warning(transfer + " failed: " + refusal.line);
    throw HttpError(refusal);
}

std::string describe_transfer(const char* kind, const Room& room, PlayerId player) {
    return std::string("an ") + kind + " by " + in_quotes(room.world().players().at(player).name);
}

}  // namespace

asio::awaitable<HttpResponse> Transfers::import_file(const HttpRequest& request, PlayerId player) {
    std::shared_ptr<void> turn = take_turn(player);
    HttpResponse response = co_await logging_failure(describe_transfer("import", room_, player), read_upload(request));
    response.kept = std::move(turn);
    co_return response;
}

asio::awaitable<HttpResponse> Transfers::export_file(const HttpRequest& request, PlayerId player) {
    std::shared_ptr<void> turn = take_turn(player);
    const std::string transfer = describe_transfer("export", room_, player);
    HttpResponse response = co_await logging_failure(transfer, start_download(request, player));
    if (auto* body = std::get_if<StreamedBody>(&response.content)) {
        body->read = [transfer, read = std::move(body->read)] { return logging_failure(transfer, read()); };
    }
    response.kept = std::move(turn);
    co_return response;
}

asio::awaitable<HttpResponse> Transfers::read_upload(const HttpRequest& request) {
    RobloxOptions options;
    options.from = request.target.parameter("from").value_or(options.from);
    const std::string file = co_await request.read_body(max_file_bytes);
    // A copy, since `--watch` may replace the game meanwhile.
    const Game game = room_.rules().game;
    const auto read = [&] {
        try {
            return bytes_of(parcel_of(file, options, game));
        } catch (const std::runtime_error& cause) {
            throw HttpError{422, "bad-file", cause.what()};
        }
    };
    std::string parcel = co_await on_thread(thread_, read);
    co_return HttpResponse{.type = bytes_type, .content = std::move(parcel)};
}

asio::awaitable<HttpResponse> Transfers::start_download(const HttpRequest& request, PlayerId player) {
    const std::string body = co_await request.read_body(longest_export_request);
    ExportRequest wanted = export_request_in(body, room_.world());
    if (!wanted.selection && wanted.format == script_extension &&
        room_.world().players().at(player).role != Role::owner) {
        throw HttpError{403, "not-owner", "That has everybody's storage and traits, so only an owner may export it."};
    }
    // A copy, since `--watch` may replace the game meanwhile.
    const Game game = room_.rules().game;
    if (wanted.format == parcel_format) {
        if (!wanted.selection) {
            check_fits_parcel(room_.world());
        }
        co_return co_await on_thread(thread_, [&] { return parcel_for(std::move(wanted), world_file_, game); });
    }
    const auto start = [&] { return std::make_shared<ExportJob>(std::move(wanted), world_file_, game); };
    const std::shared_ptr<ExportJob> job = co_await on_thread(thread_, start);
    co_return co_await download_from(job, thread_);
}

std::shared_ptr<void> Transfers::take_turn(PlayerId player) {
    if (room_.world().players().at(player).role == Role::visitor) {
        throw HttpError{403, "not-member", "Visitors may not import or export files."};
    }
    if (busy_.size() >= most_at_once || !busy_.insert(player).second) {
        throw HttpError{503, "busy", "The room is busy with another file. Try again in a moment."};
    }
    return {nullptr, [this, player](void* /*nothing*/) { busy_.erase(player); }};
}

}  // namespace trowel::app
