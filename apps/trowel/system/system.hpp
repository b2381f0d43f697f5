#pragma once

#include <boost/asio/ip/address.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

// What the program asks of the operating system, where Linux and Windows differ.
namespace trowel::app {

/// Throws if a word of the command line is a path that this build would misread.
void check_argument(std::string_view word);

/// To be called first. A write that the system stops then fails, and does not end the process, and the standard streams
/// carry bytes as they are.
void prepare_process();

[[nodiscard]] std::filesystem::path program_path();
/// Where programs keep this user's data. Throws `std::runtime_error` if there is no such folder.
[[nodiscard]] std::filesystem::path data_folder();
/// A text that differs whenever the file has changed. It does not go by the modification time, which some packagers
/// make the same for every version of every file.
[[nodiscard]] std::string version_of_file(const std::filesystem::path& file);

[[nodiscard]] bool is_standard_error_a_terminal();
/// A word that the system's shell would give back as it is.
[[nodiscard]] std::string for_shell(const std::string& word);

[[nodiscard]] std::uint64_t resident_bytes();
/// What the machine has, or what this process's control group may use if that is less.
[[nodiscard]] std::uint64_t usable_memory_bytes();
/// Gives the memory that has been freed back to the system, so that it no longer counts as resident.
void release_free_memory();

/// The usual limit is 1,024, which a full room would pass. Answers the new one.
std::uint64_t allow_all_descriptors();
/// The addresses of the network interfaces that are running, other than loopback.
[[nodiscard]] std::vector<boost::asio::ip::address> addresses_of_interfaces();

}  // namespace trowel::app
