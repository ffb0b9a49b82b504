#include "tests/input/sdl/x_server.h"

#include <SDL2/SDL_stdinc.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <vector>

namespace inputbus::test {
namespace {

pid_t spawn(const std::string& commandLine) {
  std::istringstream stream(commandLine);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
  pid_t process = 0;
  const int error = posix_spawnp(&process, arguments[0], nullptr, nullptr, arguments.data(), environ);
  if (error != 0) throw std::system_error(error, std::generic_category(), commandLine);
  return process;
}

bool succeeds(pid_t process) {
  int status = 0;
  return waitpid(process, &status, 0) == process && status == 0;
}

}  // namespace

XServer::XServer(AutoRepeat repeat) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  // It picks a free display, and writes the number once it takes clients.
  _process = spawn("Xvfb -screen 0 800x600x24 -nolisten tcp -noreset -extension GLX -displayfd " +
                   std::to_string(ends[1]) + (repeat == AutoRepeat::Off ? " -r" : ""));
  close(ends[1]);
  std::string display = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
  close(ends[0]);
  if (display == ":") throw std::runtime_error("Xvfb did not start");
  SDL_setenv("DISPLAY", display.c_str(), 1);
  SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
}

XServer::~XServer() {
  kill(_process, SIGTERM);
  succeeds(_process);
}

void XServer::xdotool(const std::string& commands) const {
  if (!succeeds(spawn("xdotool " + commands))) throw std::runtime_error("failed: xdotool " + commands);
}

}  // namespace inputbus::test
