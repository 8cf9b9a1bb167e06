// node server.js PORT DATABASE_URL
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");

const [port, url] = process.argv.slice(2);
const server = Server({ games: [require("./game")], db: new PostgresStore(url, { logging: false }), origins: [true] });
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
server.run(Number(port));
