#include "server/backend.hpp"

#include "server/threads.hpp"

#include <charconv>
#include <ranges>

namespace trowel::app {
namespace {

// The room answers nobody else while it runs a request.
constexpr std::size_t longest_run_request = std::size_t{16} << 20U;
constexpr std::ptrdiff_t most_lines_in_request = 10'000;
constexpr std::size_t most_answer_bytes = std::size_t{64} << 20U;
constexpr std::size_t longest_idempotency_key = 255;

constexpr const char* answer_past_limit =
    R"({"ok":false,"refusal":"too-fast","detail":"The answers have passed 64 MiB, so this line was not run"})";

/// Starts a saved reply that is not whole, before the number of lines that it answers. No answer starts so.
constexpr char unfinished_mark = '+';

Refusal names_a_path() {
    return Refusal(Reason::not_allowed, "An op that names a path on the server cannot be sent to it");
}

/// The number that the request's first line has in a longer script.
std::size_t first_line_of(const HttpRequest& request) {
    const std::string given = request.target.parameter("line").value_or("1");
    std::uint32_t number = 0;
    if (std::from_chars(given.data(), given.data() + given.size(), number).ptr != given.data() + given.size() ||
        number == 0) {
        throw HttpError{400, "bad-request", "The line must be a whole number from 1."};
    }
    return number;
}

void check_line_count(std::string_view lines) {
    if (std::ranges::count(lines, '\n') - (lines.ends_with('\n') ? 1 : 0) >= most_lines_in_request) {
        throw HttpError{413, "too-large", "That is too long: the most is 10000 lines."};
    }
}

}  // namespace

asio::awaitable<HttpResponse> Backend::run(const HttpRequest& request, std::string secret) {
    if (request.idempotency_key.size() > longest_idempotency_key) {
        throw HttpError{400, "bad-request", "An Idempotency-Key may have 255 bytes at most."};
    }
    Job job{co_await request.read_body(longest_run_request), first_line_of(request), std::move(secret)};
    check_line_count(job.lines);
    HttpResponse response{.type = "application/jsonl"};
    std::shared_ptr<void> reservation;
    if (!request.idempotency_key.empty()) {
        job.reply_key = sodium_secrets().hash_of(request.idempotency_key);
        reservation = co_await reserve(job.reply_key);
        co_await recall(job);
        if (job.is_done) {
            response.headers.emplace_back("Idempotent-Replayed", "true");
        }
    }
    while (!job.is_done) {
        co_await carry_out(job);
    }
    response.content = std::move(job.answers);
    co_return response;
}

/// A repeat that comes before the first has been answered waits for it.
asio::awaitable<std::shared_ptr<void>> Backend::reserve(std::string reply_key) {
    while (!running_reply_keys_.insert(reply_key).second) {
        co_await pause_for(std::chrono::milliseconds(2));
    }
    co_return std::shared_ptr<void>(nullptr,
                                    [this, reply_key](void* /*nothing*/) { running_reply_keys_.erase(reply_key); });
}

asio::awaitable<void> Backend::recall(Job& job) {
    const std::optional<std::string> saved =
        co_await on_thread(disk_, [&] { return keys_.saved_reply(job.reply_key); });
    std::optional<std::string> answers = saved ? decrypted(*saved, job.secret) : std::nullopt;
    if (saved && !answers) {
        throw HttpError{409, "other-key",
                        "That request has been carried out, but its answer is for the key that sent it."};
    }
    job.answers = answers.value_or("");
    job.is_done = answers && !answers->starts_with(unfinished_mark);
    if (answers && !job.is_done) {
        job.lines_done = std::stoul(job.answers.substr(1));
        job.answers.erase(0, job.answers.find('\n') + 1);
    }
}

asio::awaitable<void> Backend::carry_out(Job& job) {
    const Answer answer = co_await reply_to<Answer>([&](const std::function<void(Answer)>& reply) {
        room_.run_task([&] { return run_lines(job); },
                       [&job, reply](const Answer& given) {
                           if (job.awaits_answer) {
                               job.on_answer = [reply, given](const std::optional<Refusal>& failure) {
                                   reply(failure ? Answer{failure} : given);
                               };
                           } else {
                               reply(given);
                           }
                       });
    });
    // By now the disk's thread has finished with the job's links.
    if (const std::exception_ptr failure = co_await on_thread(disk_, [&] { return job.link_failure; })) {
        std::rethrow_exception(failure);
    }
    if (answer.refusal) {
        throw HttpError{503, std::string(name_of(answer.refusal->reason)), answer.refusal->detail};
    }
}

std::optional<SavedReply> Backend::run_lines(Job& job) {
    if (job.first_line == 1 && job.lines_done == 0) {
        interpreter_.abandon_restoring();
    }
    for (const auto letters : std::views::split(job.lines, '\n') | std::views::drop(job.lines_done)) {
        run_line(job, {letters.begin(), letters.end()});
        if (job.awaits_answer) {
            break;
        }
    }
    job.is_done = !job.awaits_answer;
    save_links(job);
    if (job.reply_key.empty()) {
        return std::nullopt;
    }
    const std::string progress = job.is_done ? "" : unfinished_mark + std::to_string(job.lines_done) + '\n';
    // Answers may hold links, which the world's file must not give away.
    return SavedReply{job.reply_key, encrypted(progress + job.answers, job.secret)};
}

void Backend::run_line(Job& job, std::string_view line) {
    const auto take = [&job](std::string_view answer) {
        job.answers.append(answer).append(answer.empty() ? "" : "\n");
        ++job.lines_done;
    };
    if (is_blank_line(line) || job.answers.size() >= most_answer_bytes) {
        take(is_blank_line(line) ? "" : answer_past_limit);
        return;
    }
    const auto take_late = [&job, take](const LineAnswer& late) {
        take(late.json);
        job.awaits_answer = false;
        // A rollback that was cut short fails the request, so that a repeat finishes it.
        const bool is_cut_short = late.refusal && late.refusal->reason == Reason::not_saved;
        std::exchange(job.on_answer, nullptr)(is_cut_short ? late.refusal : std::nullopt);
    };
    const LineAnswer answer =
        interpreter_.run(line, {.line_number = job.first_line + job.lines_done, .on_late_answer = take_late});
    job.awaits_answer = answer.is_late;
    if (!answer.is_late) {
        take(answer.json);
    }
}

/// They reach the disk's thread before the commit does, so no saved answer has a link that was not saved.
void Backend::save_links(Job& job) {
    asio::post(disk_, [this, &job, links = std::exchange(new_links_, {})] {
        try {
            for (const auto& [player, secret] : links) {
                keys_.add({KeyKind::personal_link, player}, secret);
            }
        } catch (const std::exception&) {
            job.link_failure = std::current_exception();
        }
    });
}

Result<ScriptHost::Imported> Backend::import_file(const std::string& /*path*/, bool /*keep_loose*/,
                                                  const std::string& /*from*/) {
    return names_a_path();
}

Result<std::vector<std::string>>
Backend::export_file(const std::string& /*path*/, const std::optional<std::vector<ObjectId>>& /*ids*/, bool /*dry*/) {
    return names_a_path();
}

Result<std::size_t> Backend::step(std::size_t /*ticks*/) {
    return Refusal(Reason::not_allowed, "In a served world, time passes by itself");
}

Result<std::vector<Vec3>> Backend::find_path(const Vec3& from, const Vec3& to) {
    return activities_.path(room_.world(), from, to);
}

Result<std::string> Backend::make_link(const std::string& player) {
    new_links_.push_back({player, sodium_secrets().new_secret()});
    return link_to(addresses_.for_others(), new_links_.back().secret);
}

}  // namespace trowel::app
