// The library as Node loads it. Node 20 has no WebSocket of its own.

import { WebSocket } from 'ws';
import { Connection } from './connection.js';

Connection.WebSocket = WebSocket;

export * from './index.js';
