#pragma once

#include "wire/wire.hpp"

#include <libpq-fe.h>

#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>

// Just enough of libpq, with ownership and time limits. Each statement is a transaction of its own, so a process that
// freezes holds no lock.
namespace trowel::postgres {

/// The statement may have taken effect, or may yet.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The server has refused the statement, which had no effect. Asking again at once is not likely to help.
class Rejection : public Error {
public:
    using Error::Error;
};

/// A statement's `bigint`, `text` or `bytea`. It refers to the bytes that it was made from.
class Parameter {
public:
    // NOLINTBEGIN(google-explicit-constructor): a statement takes a list of mixed values.
    template <class Integer>
        requires std::is_integral_v<Integer> || std::is_enum_v<Integer>
    Parameter(Integer value) : text_(std::to_string(static_cast<std::int64_t>(value))) {}
    Parameter(std::string text) : text_(std::move(text)) {}
    Parameter(wire::ByteView bytes) : bytes_(bytes), is_binary_(true) {}
    // NOLINTEND(google-explicit-constructor)

private:
    friend class Connection;

    std::string text_;
    wire::ByteView bytes_;
    bool is_binary_ = false;
};

using Parameters = std::initializer_list<Parameter>;

class Rows {
public:
    explicit Rows(PGresult* result = nullptr) : result_(result, PQclear) {}

    [[nodiscard]] int size() const { return PQntuples(result_.get()); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    /// Of a `bigint`. Null gives 0.
    [[nodiscard]] std::int64_t integer(int row, int column) const;
    [[nodiscard]] std::string text(int row, int column) const;
    [[nodiscard]] wire::ByteView bytes(int row, int column) const;
    [[nodiscard]] std::vector<std::string> first_column() const;

private:
    std::unique_ptr<PGresult, decltype(&PQclear)> result_;
};

class Connection {
public:
    explicit Connection(const std::string& url);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// The statement is prepared the first time, and then known by its address. After an `Error` that is no
    /// `Rejection`, the connection is of no more use.
    Rows run(const char* statement, Parameters parameters);
    /// Several statements, as one transaction.
    void execute(const char* statements);

private:
    [[nodiscard]] Rows await_result(bool was_sent, std::size_t bytes_sent);
    void await_socket(short events, std::size_t bytes_sent) const;
    [[noreturn]] void fail() const;

    std::unique_ptr<PGconn, decltype(&PQfinish)> handle_;
    std::map<const char*, std::string> prepared_;
    std::string warning_;
};

/// Any thread may use it. It has as many connections as have ever been in use at once.
class ConnectionPool {
public:
    /// Throws unless libpq will read the URL as it was meant.
    explicit ConnectionPool(std::string url);

    /// A connection that has lain idle may have died meanwhile, so the statement may be sent a second time. That must
    /// do no harm.
    Rows run(const char* statement, Parameters parameters = {});
    [[nodiscard]] const std::string& url() const { return url_; }

private:
    [[nodiscard]] std::unique_ptr<Connection> take_idle();
    [[nodiscard]] Rows run_on(std::unique_ptr<Connection> connection, const char* statement, Parameters parameters);

    std::string url_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace trowel::postgres
