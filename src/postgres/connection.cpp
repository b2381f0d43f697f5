#include "postgres/connection.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace trowel::postgres {
namespace {

/// For the server to take or to give a byte. A long statement has a millisecond more for each ten kilobytes.
constexpr int patience_milliseconds = 3000;
constexpr std::size_t bytes_worth_a_millisecond = 10'000;

/// A commit must wait for the disk, whatever the server's default is. From version 17 on, the server can also end a
/// statement whose client was cut off in the middle of sending it. Tries that queue behind a commit which is waiting
/// for a standby must end by themselves, or they would use up the server's connections.
constexpr const char* session_settings = R"sql(
    SELECT set_config(name, wanted, false) FROM pg_settings
    JOIN (VALUES ('synchronous_commit', 'off', 'on'), ('transaction_timeout', '0', '60s')) AS changes (name, unfit, wanted)
    USING (name) WHERE setting = unfit;
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '4s';
    SET client_min_messages = warning;
)sql";

std::string on_one_line(const char* message) {
    std::istringstream words(message);
    std::string line;
    for (std::string word; words >> word;) {
        line += (line.empty() ? "" : " ") + word;
    }
    return line;
}

PGconn* connect_to(const std::string& url) {
    // What the URL says comes last, and so overrides these.
    const std::array<const char*, 5> names{"connect_timeout", "target_session_attrs", "fallback_application_name",
                                           "dbname"};
    const std::array<const char*, 5> values{"3", "read-write", "trowel", url.c_str()};
    return PQconnectdbParams(names.data(), values.data(), 1);
}

/// The other classes are a lost connection, a deadlock, a wait for a lock, a server that is stopping, and one that has
/// become a standby.
bool is_rejection(const char* state) {
    const std::string_view group = std::string_view(state != nullptr ? state : "08").substr(0, 2);
    return group != "08" && group != "40" && group != "55" && group != "57" && group != "25";
}

/// A commit whose wait for a standby is cancelled succeeds with only a warning, though the standby may lack it.
void note_unreplicated_commit(void* warning, const PGresult* notice) {
    const char* source = PQresultErrorField(notice, PG_DIAG_SOURCE_FUNCTION);
    if (source != nullptr && std::string_view(source) == "SyncRepWaitForLSN") {
        *static_cast<std::string*>(warning) = PQresultErrorMessage(notice);
    }
}

/// libpq's own complaints quote the URL, and it would take what follows a stray @ or / for the name of a host.
void check_url(const std::string& url) {
    const std::size_t start = url.find("://") + 3;
    const std::size_t last_at = url.rfind('@');
    const bool is_ambiguous = last_at != std::string::npos && url.find_first_of("@/?", start) != last_at;
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(PQconninfoParse(url.c_str(), nullptr),
                                                                               PQconninfoFree);
    if (!options || is_ambiguous) {
        throw Error(
            "its URL cannot be read; write it as postgresql://user:password@host:5432/database, with any @, /, ?, "
            "% or space in the password percent-encoded");
    }
}

}  // namespace

wire::ByteView Rows::bytes(int row, int column) const {
    return {reinterpret_cast<const std::uint8_t*>(PQgetvalue(result_.get(), row, column)),
            static_cast<std::size_t>(PQgetlength(result_.get(), row, column))};
}

std::int64_t Rows::integer(int row, int column) const {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : bytes(row, column)) {
        value = value << 8U | byte;
    }
    return static_cast<std::int64_t>(value);
}

std::string Rows::text(int row, int column) const {
    const wire::ByteView letters = bytes(row, column);
    return {letters.begin(), letters.end()};
}

std::vector<std::string> Rows::first_column() const {
    std::vector<std::string> texts;
    texts.reserve(static_cast<std::size_t>(size()));
    for (int row = 0; row < size(); ++row) {
        texts.push_back(text(row, 0));
    }
    return texts;
}

Connection::Connection(const std::string& url) : handle_(connect_to(url), PQfinish) {
    if (PQstatus(handle_.get()) != CONNECTION_OK || PQsetnonblocking(handle_.get(), 1) != 0) {
        fail();
    }
    PQsetNoticeReceiver(handle_.get(), note_unreplicated_commit, &warning_);
    execute(session_settings);
}

void Connection::execute(const char* statements) {
    static_cast<void>(await_result(PQsendQuery(handle_.get(), statements) == 1, 0));
}

Rows Connection::run(const char* statement, Parameters parameters) {
    if (!prepared_.contains(statement)) {
        const std::string name = "trowel_" + std::to_string(prepared_.size());
        static_cast<void>(await_result(PQsendPrepare(handle_.get(), name.c_str(), statement, 0, nullptr) == 1, 0));
        prepared_.emplace(statement, name);
    }
    std::vector<const char*> values;
    std::vector<int> lengths;
    std::vector<int> formats;
    std::size_t bytes = 0;
    for (const Parameter& each : parameters) {
        values.push_back(each.bytes_.empty() ? each.text_.c_str() : reinterpret_cast<const char*>(each.bytes_.data()));
        lengths.push_back(static_cast<int>(each.bytes_.size()));
        formats.push_back(each.is_binary_ ? 1 : 0);
        bytes += each.bytes_.size();
    }
    const int status =
        PQsendQueryPrepared(handle_.get(), prepared_.at(statement).c_str(), static_cast<int>(values.size()),
                            values.data(), lengths.data(), formats.data(), 1);
    return await_result(status == 1, bytes);
}

/// Rows can arrive before their transaction has committed, so they count only once the server is ready for more.
Rows Connection::await_result(bool was_sent, std::size_t bytes_sent) {
    warning_.clear();
    int unsent = was_sent ? 1 : -1;
    while (unsent == 1 && (unsent = PQflush(handle_.get())) == 1) {
        await_socket(POLLIN | POLLOUT, bytes_sent);
    }
    if (unsent != 0) {
        fail();
    }
    Rows rows;
    std::string error;
    bool is_rejected = false;
    while (true) {
        while (PQisBusy(handle_.get()) == 1) {
            await_socket(POLLIN, bytes_sent);
        }
        PGresult* result = PQgetResult(handle_.get());
        if (result == nullptr) {
            break;
        }
        rows = Rows(result);
        if (PQresultStatus(result) == PGRES_FATAL_ERROR) {
            const char* primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
            error = on_one_line(primary != nullptr ? primary : PQresultErrorMessage(result));
            is_rejected = is_rejection(PQresultErrorField(result, PG_DIAG_SQLSTATE));
        }
    }
    if (is_rejected && PQstatus(handle_.get()) == CONNECTION_OK) {
        throw Rejection(error);
    }
    if (!error.empty() || !warning_.empty()) {
        throw Error(error.empty() ? on_one_line(warning_.c_str()) : error);
    }
    return rows;
}

void Connection::await_socket(short events, std::size_t bytes_sent) const {
    pollfd socket{.fd = PQsocket(handle_.get()), .events = events, .revents = 0};
    if (poll(&socket, 1, patience_milliseconds + static_cast<int>(bytes_sent / bytes_worth_a_millisecond)) == 0) {
        throw Error("the database did not answer in time");
    }
    if (PQconsumeInput(handle_.get()) == 0) {
        fail();
    }
}

void Connection::fail() const {
    throw Error(on_one_line(PQerrorMessage(handle_.get())));
}

ConnectionPool::ConnectionPool(std::string url) : url_(std::move(url)) {
    check_url(url_);
}

Rows ConnectionPool::run(const char* statement, Parameters parameters) {
    std::unique_ptr<Connection> idle = take_idle();
    if (!idle) {
        return run_on(std::make_unique<Connection>(url_), statement, parameters);
    }
    try {
        return run_on(std::move(idle), statement, parameters);
    } catch (const Rejection&) {
        throw;
    } catch (const Error&) {
        // Whatever ended that connection has most likely ended the others.
        const std::scoped_lock lock(mutex_);
        idle_.clear();
    }
    try {
        return run_on(std::make_unique<Connection>(url_), statement, parameters);
    } catch (const Rejection& rejection) {
        // The first try may have taken effect.
        throw Error(rejection.what());
    }
}

std::unique_ptr<Connection> ConnectionPool::take_idle() {
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<Connection> connection;
    if (!idle_.empty()) {
        connection = std::move(idle_.back());
        idle_.pop_back();
    }
    return connection;
}

Rows ConnectionPool::run_on(std::unique_ptr<Connection> connection, const char* statement, Parameters parameters) {
    const auto give_back = [&] {
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(connection));
    };
    try {
        Rows rows = connection->run(statement, parameters);
        give_back();
        return rows;
    } catch (const Rejection&) {
        give_back();
        throw;
    }
}

}  // namespace trowel::postgres
