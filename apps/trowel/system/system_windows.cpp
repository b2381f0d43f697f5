#include "system/socket_address.hpp"
#include "system/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <iphlpapi.h>
#include <malloc.h>
#include <psapi.h>

#include <format>

namespace trowel::app {

namespace fs = std::filesystem;

/// MinGW's paths take a network share for a folder of the present drive.
void check_argument(std::string_view word) {
    if (word.starts_with(R"(\\)") || word.find(R"(=\\)") != std::string_view::npos) {
        throw std::runtime_error("a path that starts with two backslashes cannot be used; give it a drive letter: " +
                                 std::string(word));
    }
}

void prepare_process() {
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
    }
    SetConsoleOutputCP(CP_UTF8);
}

fs::path program_path() {
    constexpr DWORD longest_path = 32768;
    std::wstring path(longest_path, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
    return path;
}

fs::path data_folder() {
    const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
    if (folder == nullptr) {
        throw std::runtime_error("there is no data folder, since LOCALAPPDATA is not set; name a file with --world");
    }
    return folder;
}

std::string version_of_file(const fs::path& file) {
    HANDLE handle = CreateFileW(file.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                OPEN_EXISTING, 0, nullptr);
    FILE_BASIC_INFO times{};
    LARGE_INTEGER size{};
    if (handle != INVALID_HANDLE_VALUE) {
        GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
        GetFileSizeEx(handle, &size);
        CloseHandle(handle);
    }
    return std::format("{:x}-{:x}", size.QuadPart, times.ChangeTime.QuadPart);
}

bool is_standard_error_a_terminal() {
    return _isatty(_fileno(stderr)) != 0;
}

/// No path on Windows has a double quote in it.
std::string for_shell(const std::string& word) {
    return word.find_first_of(" &()^;,=!'`$") == std::string::npos ? word : '"' + word + '"';
}

std::uint64_t resident_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.WorkingSetSize;
}

std::uint64_t usable_memory_bytes() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

void release_free_memory() {
    _heapmin();
}

/// Sockets and SQLite's files are handles, of which a process may have this many.
std::uint64_t allow_all_descriptors() {
    return std::uint64_t{1} << 24U;
}

std::vector<boost::asio::ip::address> addresses_of_interfaces() {
    std::vector<boost::asio::ip::address> addresses;
    ULONG size = 0;
    GetAdaptersAddresses(AF_UNSPEC, 0, nullptr, nullptr, &size);
    std::vector<IP_ADAPTER_ADDRESSES> adapters(size / sizeof(IP_ADAPTER_ADDRESSES) + 1);
    if (GetAdaptersAddresses(AF_UNSPEC, 0, nullptr, adapters.data(), &size) != ERROR_SUCCESS) {
        return addresses;
    }
    for (const IP_ADAPTER_ADDRESSES* adapter = adapters.data(); adapter != nullptr; adapter = adapter->Next) {
        const bool is_live = adapter->OperStatus == IfOperStatusUp && adapter->IfType != IF_TYPE_SOFTWARE_LOOPBACK;
        for (const auto* each = adapter->FirstUnicastAddress; is_live && each != nullptr; each = each->Next) {
            add_ip_address(each->Address.lpSockaddr, addresses);
        }
    }
    return addresses;
}

}  // namespace trowel::app
