document.body.textContent = "Plaza";
