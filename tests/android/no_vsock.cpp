// Preloaded into adbd, which would otherwise listen on vsock: network namespaces do not contain that.
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

extern "C" int socket(int domain, int type, int protocol) noexcept {
    if (domain != AF_VSOCK) return static_cast<int>(syscall(SYS_socket, domain, type, protocol));
    errno = EAFNOSUPPORT;
    return -1;
}
