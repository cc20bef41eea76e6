"""The web application. `carnet.cockpit.app.create_app` builds it."""
