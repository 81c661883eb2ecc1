// Serial ports and ptys. libserialport refuses a pty, and a virtual board must be reached by the
// same code as a real one, so this uses termios.
#include <fcntl.h>
#include <sys/file.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "link/stream.h"

namespace hinoki::link {
namespace {

struct Rate {
  unsigned baud;
  speed_t code;
};

constexpr auto rates = std::to_array<Rate>({{300, B300},
                                            {600, B600},
                                            {1200, B1200},
                                            {2400, B2400},
                                            {4800, B4800},
                                            {9600, B9600},
                                            {19200, B19200},
                                            {38400, B38400},
                                            {57600, B57600},
                                            {115200, B115200},
                                            {230400, B230400},
                                            {460800, B460800},
                                            {921600, B921600},
                                            {1000000, B1000000}});

speed_t rate_code(unsigned baud) {
  for (const Rate& rate : rates) {
    if (rate.baud == baud) return rate.code;
  }
  throw Error("{} bit/s is not a standard rate for a serial port", baud);
}

Error busy_port(const std::string& device) {
  return Error("{} is busy; close the terminal program or debugger that is using it", device);
}

int open_port(const std::string& device) {
  const int descriptor = open(device.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor >= 0) return descriptor;
  switch (errno) {
    case ENOENT:
      throw Error("there is no serial port {}; check the cable, or name another with --port",
                  device);
    case EACCES:
      throw Error("no permission to open {}; run 'sudo usermod -aG dialout $USER' and log in again",
                  device);
    case EBUSY:
      throw busy_port(device);
    default:
      throw Error("cannot open {}: {}", device, std::strerror(errno));
  }
}

void make_raw(const Stream& port) {
  termios settings{};
  if (tcgetattr(port.descriptor(), &settings) != 0) {
    throw Error("{} is not a serial port", port.name());
  }
  cfmakeraw(&settings);
  settings.c_iflag &= ~(IXOFF | IXANY);
  settings.c_cflag = (settings.c_cflag & ~(CSTOPB | CRTSCTS)) | CLOCAL | CREAD;
  tcsetattr(port.descriptor(), TCSANOW, &settings);
}

}  // namespace

SerialPort::SerialPort(const std::string& device, unsigned baud)
    : Stream(open_port(device), device) {
  if (flock(descriptor(), LOCK_EX | LOCK_NB) != 0) throw busy_port(device);
  make_raw(*this);
  set_baud(baud);
}

void SerialPort::set_baud(unsigned baud) {
  const speed_t code = rate_code(baud);
  termios settings{};
  if (tcgetattr(descriptor(), &settings) != 0 || cfsetspeed(&settings, code) != 0 ||
      tcsetattr(descriptor(), TCSADRAIN, &settings) != 0) {
    throw Error("cannot set {} to {} bit/s: {}", name(), baud, std::strerror(errno));
  }
}

Pty::Pty() : Stream(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), "a virtual serial port") {
  std::array<char, 128> path{};
  if (grantpt(descriptor()) != 0 || unlockpt(descriptor()) != 0 ||
      ptsname_r(descriptor(), path.data(), path.size()) != 0) {
    throw Error("cannot create {}: {}", name(), std::strerror(errno));
  }
  path_ = path.data();
  terminal_ = std::make_unique<Stream>(open_port(path_), path_);
  make_raw(*terminal_);
}

unsigned Pty::baud() const {
  termios settings{};
  tcgetattr(terminal_->descriptor(), &settings);
  for (const Rate& rate : rates) {
    if (rate.code == cfgetospeed(&settings)) return rate.baud;
  }
  return 0;
}

}  // namespace hinoki::link
