#include "examples/kiosk/order_screen.h"

#include <array>

namespace kiosk {

using namespace inputbus;

namespace {

constexpr SDL_Color kCard = {38, 44, 57, 255};
constexpr SDL_Color kQuiet = {62, 71, 90, 255};
constexpr SDL_Color kAmber = {245, 176, 65, 255};
constexpr SDL_Color kGreen = {28, 140, 96, 255};
constexpr SDL_Color kPlum = {112, 76, 182, 255};
constexpr SDL_Color kWhite = {244, 246, 250, 255};
constexpr SDL_Color kGrey = {158, 168, 188, 255};
constexpr SDL_Color kShade = {0, 0, 0, 160};

constexpr TextStyle kButtonText = {20, kWhite, Align::Centre, true};
constexpr float kBarWidth = 352;

struct Drink {
  const char* node;
  const char* label;
  int cents;
};

constexpr auto kMenu = std::to_array<Drink>({
    {"espresso", "Espresso", 220},
    {"cappuccino", "Cappuccino", 340},
    {"latte", "Caffè latte", 360},
    {"mocha", "Mocha", 390},
    {"flat_white", "Flat white", 350},
    {"americano", "Americano", 280},
    {"cold_brew", "Cold brew", 380},
    {"chocolate", "Hot chocolate", 330},
    {"chai", "Chai", 320},
    {"green_tea", "Green tea", 260},
    {"juice", "Orange juice", 310},
    {"lemonade", "Lemonade", 290},
});
constexpr Drink kSpecial = {"special", "Maple latte", 300};

std::string formatPrice(int cents) {
  return "€" + std::to_string(cents / 100) + (cents % 100 < 10 ? ".0" : ".") + std::to_string(cents % 100);
}

std::string formatCount(int items) { return std::to_string(items) + (items == 1 ? " drink" : " drinks"); }

void addCaption(Widget* button, std::string text, const TextStyle& style = kButtonText) {
  button->addLabel({Vec2::ZERO, button->getContentSize()}, std::move(text), style);
}

}  // namespace

OrderScreen::OrderScreen(std::function<void()> placeOrder)
    : Widget({Vec2::ZERO, kScreenSize}), _placeOrder(std::move(placeOrder)) {
  setName("screen");
  addLabel({32, 524, 300, 52}, "Corner Café", {32, kWhite, Align::Left, true});
  addLabel({300, 524, 178, 48}, "Tap to add, drag for more", {15, kGrey, Align::Right});
  buildMenu();
  buildSpecial();
  buildBasket();
  buildProgress();
  buildDialog();
}

void OrderScreen::buildMenu() {
  auto* list = add<ScrollList>("menu", Rect(32, 32, 464, 476), kQuiet);
  for (const Drink& drink : kMenu) {
    Button* row =
        list->addRow(drink.node, kCard, [this, &drink] { setBasket(_items + 1, _cents + drink.cents); });
    const Rect inside(24, 0, row->getContentSize().width - 48, row->getContentSize().height);
    row->addLabel(inside, drink.label, {22, kWhite, Align::Left});
    row->addLabel(inside, formatPrice(drink.cents), {20, kAmber, Align::Right, true});
  }
}

// Two buttons that overlap. The later sibling is drawn on top, so it hears first, and swallows.
void OrderScreen::buildSpecial() {
  auto* card = add<Button>(kSpecial.node, Rect(528, 364, 400, 144), kPlum, 16,
                           [this] { setBasket(_items + 1, _cents + kSpecial.cents); });
  card->addLabel({24, 98, 300, 28}, "TODAY'S SPECIAL", {14, kWhite, Align::Left, true});
  card->addLabel({24, 54, 352, 44}, kSpecial.label, {32, kWhite, Align::Left, true});
  card->addLabel({24, 18, 352, 32}, formatPrice(kSpecial.cents), {22, kWhite, Align::Right, true});
  Widget* details = card->addLabel({24, 18, 280, 32}, "Oat milk, maple, cinnamon", {17, kWhite, Align::Left});
  details->setVisible(false);

  auto* info = add<Button>("info", Rect(804, 484, 104, 48), kAmber, 24,
                           [details] { details->setVisible(!details->isVisible()); });
  addCaption(info, "Info", {18, kBackground, Align::Centre, true});
}

void OrderScreen::buildBasket() {
  auto* card = add<Widget>(Rect(528, 152, 400, 192), kCard, 16);
  card->setName("basket");
  card->addLabel({24, 146, 352, 28}, "YOUR ORDER", {14, kGrey, Align::Left, true});
  _itemsText = card->addLabel({24, 98, 352, 44}, "", {22, kWhite, Align::Left});
  _totalText = card->addLabel({24, 98, 352, 44}, "", {30, kWhite, Align::Right, true});
  addCaption(card->add<Button>("clear", Rect(24, 24, 120, 56), kQuiet, 12, [this] { setBasket(0, 0); }),
             "Clear");
  _orderButton = card->add<Button>("order", Rect(156, 24, 220, 56), kQuiet, 12, [this] { askToConfirm(); });
  addCaption(_orderButton, "Order");
  setBasket(0, 0);
}

void OrderScreen::buildProgress() {
  auto* card = add<Widget>(Rect(528, 32, 400, 100), kCard, 16);
  card->setName("progress");
  _statusText = card->addLabel({24, 50, kBarWidth, 32}, "", {18, kWhite, Align::Left});
  card->add<Widget>(Rect(24, 24, kBarWidth, 14), kBackground, 7);
  _progressBar = card->add<Widget>(Rect(24, 24, 0, 14), kAmber, 7);
  showProgress(0, "Ready for your order");

  const auto follow = [&](const char* name, EventListenerCustom::Callback callback) {
    _eventDispatcher->addEventListenerWithSceneGraphPriority(
        EventListenerCustom::create(name, std::move(callback)), card);
  };
  follow("progress", [this](EventCustom* event) {
    if (const int* percent = event->getPayload<int>()) {
      showProgress(*percent, "Brewing… " + std::to_string(*percent) + "%");
    }
  });
  follow("served", [this](EventCustom*) {
    showProgress(100, "Served. Enjoy!");
    setBusy(false);
  });
}

void OrderScreen::buildDialog() {
  _dialog = std::make_shared<Modal>("dialog", Rect(Vec2::ZERO, kScreenSize), kShade);
  auto* card = _dialog->add<Widget>(Rect(260, 180, 440, 240), kCard, 20);
  card->addLabel({0, 164, 440, 48}, "Place this order?", {28, kWhite, Align::Centre, true});
  _dialogText = card->addLabel({0, 116, 440, 36}, "", {20, kGrey});

  const auto close = [this] { _dialog->removeFromParent(); };
  addCaption(card->add<Button>("cancel", Rect(28, 28, 184, 56), kQuiet, 12, close), "Cancel");
  addCaption(card->add<Button>("confirm", Rect(228, 28, 184, 56), kGreen, 12, [this] { confirm(); }),
             "Confirm");

  // Like the dialog's other listeners, it is paused while the dialog is out of the scene.
  auto keys = EventListenerKeyboard::create();
  keys->onKeyPressed = [close](KeyCode key, Event*) {
    if (key == KeyCode::Escape) close();
  };
  _eventDispatcher->addEventListenerWithSceneGraphPriority(keys, _dialog);
}

void OrderScreen::setBasket(int items, int cents) {
  _items = items;
  _cents = cents;
  _itemsText->setText(items == 0 ? "Nothing yet" : formatCount(items));
  _totalText->setText(formatPrice(cents));
  _orderButton->setFill(canOrder() ? kGreen : kQuiet);
  if (isRunning()) _eventDispatcher->dispatchCustomEvent("basket", cents);
}

void OrderScreen::askToConfirm() {
  if (!canOrder()) return;
  _dialogText->setText(formatCount(_items) + " for " + formatPrice(_cents));
  addChild(_dialog);
}

void OrderScreen::confirm() {
  _dialog->removeFromParent();
  setBusy(true);
  setBasket(0, 0);
  _placeOrder();
}

void OrderScreen::showProgress(int percent, std::string status) {
  _statusText->setText(std::move(status));
  _progressBar->setContentSize({kBarWidth * percent / 100, _progressBar->getContentSize().height});
}

void OrderScreen::setBusy(bool isBusy) {
  _isBusy = isBusy;
  _orderButton->setFill(canOrder() ? kGreen : kQuiet);
}

}  // namespace kiosk
