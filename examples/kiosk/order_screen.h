#pragma once

#include <functional>
#include <memory>
#include <string>

#include "examples/kiosk/widgets.h"

namespace kiosk {

inline constexpr inputbus::Size kScreenSize(960, 600);

// A café's menu, a basket and the state of the last order. It raises "basket" with each new total in cents,
// and follows "progress" and "served". It belongs to the dispatch thread.
class OrderScreen final : public Widget {
 public:
  // `placeOrder` is not called again before "served".
  explicit OrderScreen(std::function<void()> placeOrder);

 private:
  void buildMenu();
  void buildSpecial();
  void buildBasket();
  void buildProgress();
  void buildDialog();

  void setBasket(int items, int cents);
  void askToConfirm();
  void confirm();
  void showProgress(int percent, std::string status);
  void setBusy(bool isBusy);
  bool canOrder() const { return _items > 0 && !_isBusy; }

  std::function<void()> _placeOrder;
  int _items = 0;
  int _cents = 0;
  bool _isBusy = false;

  std::shared_ptr<Modal> _dialog;  // A child only while it shows.
  Widget* _dialogText = nullptr;
  Widget* _itemsText = nullptr;
  Widget* _totalText = nullptr;
  Widget* _orderButton = nullptr;
  Widget* _statusText = nullptr;
  Widget* _progressBar = nullptr;
};

}  // namespace kiosk
