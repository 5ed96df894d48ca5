declare const __BUILD__: string;

export const PRODUCT = 'notebooklm-mcp-bridge';
export const NATIVE_HOST = 'notebooklm_mcp_bridge.relay';

/** The version and a digest of the sources, set by the build. */
export const BUILD = typeof __BUILD__ === 'string' ? __BUILD__ : 'source';

/** Raised when a message changes so that the other side would misread it. */
export const PROTOCOL = 2;
