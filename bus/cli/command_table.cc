// The commands and their options, in one source because CLI11 is slow to compile. To add a command, give it
// an options struct and a function in commands/, a `describe` function here, and a row in runCommandLine.

#include "bus/cli/command_table.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <memory>

#include "bus/cli/commands/bridge.h"
#include "bus/cli/commands/demo.h"
#include "bus/cli/commands/devices.h"
#include "bus/cli/commands/monitor.h"
#include "bus/cli/commands/replay.h"
#include "bus/cli/commands/send.h"
#include "bus/cli/commands/serve.h"
#include "bus/cli/commands/stats.h"
#include "bus/cli/commands/stress.h"
#include "bus/cli/commands/watch.h"
#include "bus/cli/option_kinds.h"
#include "bus/cli/option_values.h"

namespace inputbus::cli {
namespace {

void addSourceOptions(CLI::App& command, SourceOptions& options) {
  addValue(command, "--screen", "WxH", "The screen that input is scaled to (default 1920x1080)",
           [&options](const std::string& text) {
             options.screen = parseScreen(text);
             options.isScreenGiven = true;
           });
  addValue(command, "--as", "KIND", "Overrule the guess of what a device is:\n" + allKindNames(),
           options.treatAs, parseKind);
  addValue(command, "--rotate", "DEGREES", "Turn touches clockwise by 0, 90, 180 or 270",
           options.input.rotation, parseRotation);
  addValue(command, "--calibration", "MATRIX", "libinput's six numbers, applied to touches before --rotate",
           options.input.calibration, parseCalibration);
  addText(command, "--layout", "NAME", "The XKB layout that turns keys into text (default us)",
          options.input.layout);
  addFlag(command, "--mouse-as-finger", "The left mouse button acts as a finger",
          options.input.mouseAsFinger);
}

void addReportOptions(CLI::App& command, ReportOptions& options) {
  addFlag(command, "--json", "Print JSON Lines", options.json);
  CLI::Option* summary =
      addFlag(command, "--summary", "Print counts at the end instead of events", options.summary);
  addFlag(command, "--explain", "Add who was offered each event, and who was skipped and why",
          options.explain)
      ->excludes(summary);
  addText(command, "--plot", "OUT.svg", "Draw the fingers' paths and a timeline of presses",
          options.plotPath);
  addText(command, "--script", "FILE.lua", "Route the events through the screen that a Lua script builds",
          options.scriptPath);
}

void addRecordOptions(CLI::App& command, RecordOptions& options) {
  CLI::Option* record = addText(command, "--record", "FILE",
                                "Write a journal of the events and their routes, for replay", options.path);
  addFlag(command, "--show-keys", "Do not mask letter and digit keys in the journal", options.showKeys)
      ->needs(record);
  addFlag(command, "--overwrite", "Replace the journal's file if it exists", options.overwrite)
      ->needs(record);
}

void describe(CLI::App& command, ReplayOptions& options) {
  command.description("Play recordings, each on its own thread, and print what listeners receive");
  addList(command, "FILE", "A journal, evemu, evtest, getevent -lt or libinput record; - is standard input",
          options.files)
      ->required();
  addValue(command, "--speed", "N|max", "1 is the recorded pace (default 1; with --summary or --check, max)",
           options.speed, parseSpeed);
  addSourceOptions(command, options.source);
  addReportOptions(command, options.report);
  addRecordOptions(command, options.record);
  addFlag(command, "--check", "Say where the routing first differs from a journal's, and exit with 1",
          options.check);
  command.footer(R"(Examples:
  inputbus replay panel.evemu
  inputbus replay bug.jsonl --script screen.lua --check
  inputbus replay panel.evemu keyboard.evemu --summary --json
  inputbus replay panel.evemu --speed max --screen 1080x1920 --rotate 90 --plot panel.svg
  inputbus replay panel.evemu --script screen.lua --explain
  zcat report.txt.gz | inputbus replay - --as touchscreen)");
}

void describe(CLI::App& command, MonitorOptions& options) {
  command.description("Print the events of live devices until Ctrl-C");
  EvdevOptions& devices = options.devices;
  addList(command, "DEVICE", "Such as /dev/input/event3 (default: all, with hot-plug)", devices.paths);
  addValue(command, "--kind", "KIND", "Read only devices of this kind; may be repeated",
           [&devices](const std::string& text) { devices.kinds.push_back(parseKind(text)); });
  addText(command, "--name", "TEXT", "Read only devices whose name holds this text", devices.nameContains);
  addText(command, "--directory", "DIR", "Where the devices are (default /dev/input)", devices.directory);
  addFlag(command, "--grab", "Keep the events from all other programs; a grabbed keyboard cannot send Ctrl-C",
          devices.grab);
  addSourceOptions(command, options.source);
  addReportOptions(command, options.report);
  addRecordOptions(command, options.record);
  command.footer(R"(Examples:
  inputbus monitor
  inputbus monitor --kind keyboard --layout de --json
  inputbus monitor /dev/input/event3 --grab --calibration "1.02 0 -0.01 0 1 0")");
}

void addSocketOption(CLI::App& command, std::string& path) {
  addText(command, "--socket", "PATH", "The server's socket (default $XDG_RUNTIME_DIR/inputbus.sock)", path);
}

void addClientOptions(CLI::App& command, ClientOptions& options) {
  addSocketOption(command, options.socketPath);
  addValue(command, "--timeout", "SECONDS", "How long to wait for each answer (default 10)",
           options.timeLimit, [](const std::string& text) { return parseBetween(text, 0.0, 86400.0); });
}

void describe(CLI::App& command, ServeOptions& options) {
  command.description("Let other processes post and listen, on a Unix socket, until SIGTERM or Ctrl-C");
  addSocketOption(command, options.server.socketPath);
  addText(command, "--group", "NAME", "Let this group connect too, and so read every key",
          options.server.group);
  addText(command, "--script", "FILE.lua", "Route the events through the screen that a Lua script builds",
          options.scriptPath);
  CLI::Option* device = addEach(command, "--device", "PATH", "Read this input device", options.devices.paths);
  addFlag(command, "--all-devices", "Read all input devices, with hot-plug", options.allDevices)
      ->excludes(device);
  addFlag(command, "--grab", "Keep the devices' events from all other programs", options.devices.grab);
  addEach(command, "--replay", "FILE", "Play this recording or journal once, from the start",
          options.recordings);
  addValue(command, "--speed", "N|max", "For --replay; 1 is the recorded pace (default 1)", options.speed,
           parseSpeed);
  addValue(command, "--max-connections", "N", "Refuse clients beyond so many (default 512)",
           options.server.maxConnections,
           [](const std::string& text) { return parseBetween(text, 1, 65536); });
  addSourceOptions(command, options.source);
  addRecordOptions(command, options.record);
  command.footer(R"(Examples:
  inputbus serve --script screen.lua
  inputbus serve --socket /run/inputbus/inputbus.sock --group inputbus --all-devices)");
}

void describe(CLI::App& command, SendOptions& options) {
  command.description("Post a custom event, a gesture or keys to a server, and print who heard");
  addList(command, "WHAT",
          "[custom] NAME [JSON]\ntap X Y, or tap NODE\nswipe X1 Y1 X2 Y2\npinch X Y FROM_DISTANCE "
          "TO_DISTANCE\nkey KEY...",
          options.words)
      ->required();
  addValue(command, "--duration", "SECONDS", "Of a swipe or pinch (default 0.2), or a tap or key (default 0)",
           options.duration, [](const std::string& text) { return parseBetween(text, 0.0, 86400.0); });
  addValue(command, "--steps", "N", "The moves in a swipe or pinch (default 10)", options.steps,
           [](const std::string& text) { return parseBetween(text, 1, 1'000'000); });
  addFlag(command, "--json", "Print each event and its route as JSON Lines", options.json);
  addClientOptions(command, options.client);
  command.footer(R"(Examples:
  inputbus send score '{"points": 10}'
  inputbus send tap Play
  inputbus send pinch 960 540 100 400
  inputbus send key ctrl+a backspace)");
}

void describe(CLI::App& command, WatchOptions& options) {
  command.description("Print a server's events until Ctrl-C");
  addEach(command, "--type", "TYPE", "Only events such as touch, key, mouse or custom", options.types);
  addEach(command, "--name", "NAME", "Only the custom events of this name", options.names);
  addValue(command, "--priority", "N", "Lower hears first; the scene graph is at 0 (default -1000000)",
           options.priority, parsePriority);
  addValue(
      command, "--area", "X,Y,W,H", "Only the touches that begin there", options.area,
      [](const std::string& text) { return parseNumbers(text, 4, "four numbers, such as 0,0,960,1080"); });
  addFlag(command, "--swallow", "Keep those touches from later listeners", options.swallow);
  addValue(command, "--count", "N", "End after so many events", options.count,
           [](const std::string& text) { return parseBetween(text, 1, 2'000'000'000); });
  addFlag(command, "--json", "Print JSON Lines", options.json);
  addClientOptions(command, options.client);
  command.footer(R"(Examples:
  inputbus watch
  inputbus watch --name score --count 1 --json
  inputbus watch --type touch --area 0,0,960,1080)");
}

void describe(CLI::App& command, StatsOptions& options) {
  command.description("Print a server's counters and latency, and the listener that is running");
  CLI::Option* json = addFlag(command, "--json", "Print JSON", options.json);
  addFlag(command, "--prometheus", "Print Prometheus's text format", options.prometheus)->excludes(json);
  addClientOptions(command, options.client);
  command.footer(R"(Examples:
  inputbus stats
  inputbus stats --prometheus >inputbus.prom)");
}

void addBrokerOptions(CLI::App& command, BridgeOptions& options) {
  bridge::BrokerOptions& broker = options.broker;
  addValue(command, "--mqtt", "HOST:PORT", "The broker", [&broker](const std::string& text) {
    parseBrokerAddress(text, broker);
  })->required();
  addFlag(command, "--tls", "Use TLS, and trust the system's certificates", broker.tls);
  addText(command, "--ca-file", "FILE", "Use TLS, and trust only these certificates", broker.caFile);
  CLI::Option* certificate = addText(command, "--cert-file", "FILE", "Use TLS, with this client certificate",
                                     broker.certificateFile);
  certificate->needs(
      addText(command, "--key-file", "FILE", "That certificate's key", broker.keyFile)->needs(certificate));
  CLI::Option* user = addText(command, "--username", "NAME", "The user at the broker", broker.username);
  addText(command, "--password-file", "FILE", "Its first line is that user's password", options.passwordFile)
      ->needs(user);
}

void describe(CLI::App& command, BridgeOptions& options) {
  command.description("Carry chosen custom events between a service and an MQTT broker");
  addBrokerOptions(command, options);
  addSocketOption(command, options.socketPath);
  addEach(command, "--publish", "NAME", "Publish this event at PREFIX/ID/events/NAME", options.published);
  addEach(command, "--subscribe", "NAME", "Post this event when another ID publishes it", options.subscribed);
  addValue(command, "--topic", "FILTER=NAME", "Post the messages of any topics as an event; may be repeated",
           [&options](const std::string& text) { options.topics.push_back(parseTopicRule(text)); });
  addText(command, "--id", "ID", "This bridge's own name in topics (default: the host's name)", options.id);
  addText(command, "--prefix", "TOPIC", "What the fleet's topics start with (default inputbus)",
          options.prefix);
  addValue(command, "--backlog", "N", "Messages that may wait in each direction (default 10000)",
           options.maxBacklog, [](const std::string& text) { return parseBetween(text, 1, 1'000'000); });
  addValue(command, "--health-interval", "SECONDS", "Between messages at PREFIX/ID/health (default 10)",
           options.healthInterval, parseHealthInterval);
  command.footer(R"(Examples:
  inputbus bridge --mqtt localhost:1883 --id kiosk-7 --publish order --subscribe sold_out
  inputbus bridge --mqtt broker.example:8883 --tls --username kiosk --password-file mqtt.txt)");
}

void describe(CLI::App& command, DevicesOptions& options) {
  command.description("List the input devices, and what each is taken for");
  addFlag(command, "--json", "Print JSON Lines", options.json);
  addText(command, "--directory", "DIR", "Where the devices are (default /dev/input)", options.directory);
  command.footer(R"(Examples:
  inputbus devices
  inputbus devices --json | jq -r 'select(.kinds[0] == "touchscreen").path')");
}

void describe(CLI::App& command, StressOptions& options) {
  command.description("Flood the bus, and check that nothing is lost, doubled or out of order");
  const auto between = [](auto low, auto high) {
    return [=](const std::string& text) { return parseBetween(text, low, high); };
  };
  CLI::Option* chaos = addFlag(command, "--chaos",
                               "Devices vanish; listeners change the scene, throw and stall", options.chaos);
  addValue(command, "--producers", "N", "Threads that post (default 4)", options.producers, between(1, 4096));
  addValue(command, "--events", "M", "Events from all producers together (default 10000000)", options.events,
           between(std::uint64_t{1}, std::uint64_t{1} << 50))
      ->excludes(chaos);
  addValue(command, "--seconds", "N", "How long the chaos lasts (default 10)", options.seconds,
           between(0.0, 1e9))
      ->needs(chaos);
  addValue(command, "--seed", "S", "For the chaos's choices (default 1)", options.seed,
           between(std::uint64_t{0}, UINT64_MAX))
      ->needs(chaos);
  addFlag(command, "--json", "Print one JSON object", options.json);
  command.footer(R"(Examples:
  inputbus stress --producers 8 --events 100000000
  inputbus stress --chaos --seconds 60 --seed 7 --json)");
}

void describe(CLI::App& command, DemoOptions& options) {
  command.description("Play a built-in recording while worker threads post custom events");
  addValue(command, "--speed", "N|max", "1 is the recorded pace (default 1)", options.speed, parseSpeed);
  command.footer(R"(Examples:
  inputbus demo
  inputbus demo --speed max)");
}

// Parsing the command's name sets `chosen`.
template <class Options>
void addCommand(CLI::App& app, const std::string& name, ExitStatus (*run)(const Options&),
                std::function<ExitStatus()>& chosen) {
  const auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(name);
  describe(*command, *options);
  command->callback([&chosen, run, options] { chosen = [run, options] { return run(*options); }; });
}

}  // namespace

ExitStatus runCommandLine(std::vector<std::string> arguments) {
  CLI::App app("Carries input and custom events from many threads to one, and routes them as cocos2d-x does.",
               "inputbus");
  app.set_version_flag("--version", "inputbus " INPUTBUS_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(26);
  app.footer(R"(Examples:
  inputbus demo
  inputbus replay panel.evemu --summary
  inputbus monitor --help)");

  std::function<ExitStatus()> chosen;
  addCommand(app, "replay", runReplay, chosen);
  addCommand(app, "monitor", runMonitor, chosen);
  addCommand(app, "serve", runServe, chosen);
  addCommand(app, "send", runSend, chosen);
  addCommand(app, "watch", runWatch, chosen);
  addCommand(app, "stats", runStats, chosen);
  addCommand(app, "bridge", runBridge, chosen);
  addCommand(app, "devices", runDevices, chosen);
  addCommand(app, "stress", runStress, chosen);
  addCommand(app, "demo", runDemo, chosen);

  joinCalibration(arguments);
  keepBracketsWhole(arguments);
  std::ranges::reverse(arguments);  // As CLI11 takes them.
  try {
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return kSuccess;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> commands = app.get_subcommands();
    const std::string name = commands.empty() ? "" : commands.front()->get_name() + " ";
    throw BadInput(std::string(error.what()) + " (see: inputbus " + name + "--help)");
  }
  if (chosen) return chosen();
  std::cerr << app.help();
  return kBadInput;
}

}  // namespace inputbus::cli
