new EventSource("events").addEventListener("view", (event) => {
  document.body.textContent = JSON.parse(event.data).view.turn;
});
