import * as z from 'zod';

// The extension's content security policy forbids the eval that zod would otherwise try. This must run before any schema is made.
z.config({ jitless: true });
